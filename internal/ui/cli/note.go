package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/why"
)

type noteCmd struct {
	Text        *string  `arg:"" optional:"" help:"What was decided, in a sentence."`
	Because     string   `placeholder:"TEXT" help:"Why it was chosen. A blank line begins a paragraph."`
	Rejected    []string `placeholder:"'OPTION: WHY NOT'" help:"An option that was turned down, and why."`
	Constraint  []string `placeholder:"TEXT" help:"Something that has to stay true."`
	Link        []string `placeholder:"URL" help:"The issue, request or page behind it."`
	File        []string `placeholder:"PATH" complete:"path" help:"What it is about: a file, PATH:A-B, PATH:SYMBOL, a folder or a pattern."`
	Supersedes  []string `placeholder:"ID" complete:"id" help:"A decision that this one replaces."`
	Expires     string   `placeholder:"DATE" help:"The last day on which it is in force, such as 2027-06-30 or \"in 3 months\"."`
	Commit      string   `placeholder:"REV" complete:"rev" xor:"where" help:"Add it to this existing commit, which is not rewritten."`
	Next        bool     `xor:"where" help:"Wait for a commit to come, even if the last one changed the files."`
	Edit        bool     `short:"e" xor:"input" help:"Write it in git's editor, as also happens on a terminal without TEXT."`
	Stdin       bool     `xor:"input" help:"Read the decision as JSON from standard input. Flags add to it."`
	AllowSecret bool     `help:"Record it although it looks like it holds a credential."`
	jsonFlag
}

func (*noteCmd) Help() string {
	return "The decision is about the uncommitted changes in the files that you name, or in all changed files, " +
		"so no line numbers are needed. It waits as pending, and goes with the commit that carries those lines.\n\n" +
		"If the named files are clean and your own commit of the last hour changed one of them, " +
		"it goes on that commit instead. If you name no file then, it asks on a terminal whether you mean that commit " +
		"or the whole project, and otherwise takes the project. The output always says where it went."
}

func (*noteCmd) Examples() string {
	return `git why note "Retry three times with a fixed delay" \
    --because "the gateway already rate-limits" \
    --rejected "exponential backoff: pushes p95 past 800 ms" \
    --file src/pay.go
git why note
git why note "Keep the lock" --file src/pay.go:charge --commit HEAD~2
echo '{"decision": "Use UTC", "files": ["src"]}' | git why note --stdin`
}

func (c *noteCmd) Run(ctx context.Context, options why.Options, out *output) error {
	if c.Text == nil && !c.Stdin && !c.Edit && !out.canAsk() {
		return usagef("TEXT is missing: say what was decided")
	}
	repo, err := why.Open(ctx, ".", options)
	if err != nil {
		return err
	}
	recorded, err := c.record(ctx, repo, out)
	if err != nil {
		return err
	}
	if recorded.JustMade != nil && !c.Stdin && !c.JSON && out.canAsk() && meansLastCommit(out, *recorded.JustMade) {
		recorded, err = repo.Edit(ctx, recorded.Decision.ID, why.Edit{Commit: recorded.JustMade.ID, AllowSecret: c.AllowSecret})
		if err != nil {
			return err
		}
	}
	return out.recorded(recorded, c.JSON)
}

func (c *noteCmd) record(ctx context.Context, repo *why.Repo, out *output) (why.Recorded, error) {
	var piped pipedDecision
	if c.Stdin {
		if err := piped.read(out); err != nil {
			return why.Recorded{}, err
		}
	}
	note, err := c.note(piped)
	switch {
	case err != nil:
		return why.Recorded{}, err
	case c.Edit || c.Text == nil && !c.Stdin:
		return c.inEditor(ctx, repo, out, note)
	}
	return repo.Record(ctx, note)
}

func meansLastCommit(out *output, c why.Commit) bool {
	out.commentf("Nothing is uncommitted, and you have just made %s.", phrase.Commit(c.ID, phrase.Subject(c.Subject)))
	for {
		switch reply := out.ask("Is the decision about that commit? [Y]es, or [n]o for the whole project: "); {
		case isOneOf(reply, "", "y", "yes", "c", "commit"):
			return true
		case isOneOf(reply, "n", "no", "p", "project"):
			return false
		}
	}
}

// note lays the command line over what came on standard input.
func (c *noteCmd) note(piped pipedDecision) (why.Note, error) {
	expires, err := parseExpiry(cmp.Or(c.Expires, piped.Expires))
	note := why.Note{
		Text:        piped.Text,
		Because:     cmp.Or(c.Because, piped.Because),
		Rejected:    append(piped.rejections(), lists.Map(c.Rejected, decision.ParseRejection)...),
		Constraints: slices.Concat(piped.Constraints, c.Constraint),
		Links:       slices.Concat(piped.Links, c.Link),
		Files:       slices.Concat(piped.Files, piped.Globs, c.File),
		Supersedes:  slices.Concat(piped.Supersedes, c.Supersedes),
		Expires:     expires, Agent: piped.Agent, Next: c.Next, AllowSecret: c.AllowSecret,
	}
	if c.Text != nil {
		note.Text = *c.Text
	}
	if !c.Next {
		note.Commit = cmp.Or(c.Commit, piped.Commit)
	}
	return note, err
}
