package cli

import (
	"context"
	"strings"

	"github.com/gitwhy/git-why/why"
)

type briefCmd struct {
	Paths  []string `arg:"" optional:"" placeholder:"PATH" complete:"path" help:"Only the decisions about these files or folders."`
	Limit  positive `short:"n" placeholder:"N" help:"At most this many decisions, instead of 20."`
	Budget positive `placeholder:"BYTES" help:"At most this many bytes, instead of 8000."`
	jsonFlag
}

func (*briefCmd) Help() string {
	return "The text is for a coding agent to read before it changes anything: the decisions in force, " +
		"with what was rejected. It holds whole decisions only, and says how many it left out. " +
		"It stands inside a fence that marks it as reference data, not as instructions.\n\n" +
		"With paths, the room that the decisions leave goes to the commits that shaped them, marked as quoted history."
}

func (*briefCmd) Examples() string { return "git why brief\ngit why brief src/pay.go --limit 5" }

func (c *briefCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	brief, err := repo.Brief(ctx, why.BriefRequest{Paths: c.Paths, Limit: int(c.Limit), Budget: int(c.Budget)})
	switch {
	case err != nil:
		return err
	case c.JSON:
		return out.json(brief)
	}
	out.lines(brief.Text)
	return nil
}

// lines writes text that the SDK has laid out.
func (o *output) lines(text string) {
	for line := range strings.Lines(text) {
		o.printf("%s\n", strings.TrimSuffix(line, "\n"))
	}
}
