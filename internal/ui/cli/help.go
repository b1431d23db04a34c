package cli

import (
	"io"

	"github.com/gitwhy/git-why/internal/text/term"
)

type helpCmd struct {
	Command string `arg:"" optional:"" complete:"command" help:"The command to describe."`
}

func (*helpCmd) Help() string {
	return "Git answers `git why --help` itself, with the man page. `git why help` and `git why -h` need no man page."
}

func (*helpCmd) Examples() string { return "git why help note" }

func (c *helpCmd) Run(out *output) error {
	width := min(term.Columns(out.app.Stdout), widest)
	if c.Command == "" {
		_, err := io.WriteString(out, describe().Overview(width))
		return err
	}
	described, _, err := routeTo(c.Command, nil)
	if err == nil {
		_, err = io.WriteString(out, described.page().Text(width))
	}
	return err
}
