package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

type explainCmd struct {
	Target  string `arg:"" placeholder:"PATH[:LINE|:A-B|:SYMBOL]" complete:"path" help:"A file or folder, a line, a range of lines, or the name of a function or type."`
	Rev     string `complete:"rev" help:"Ask about the file as it was in this commit."`
	History bool   `help:"Also show the line's story, back to its origin."`
	jsonFlag
}

func (*explainCmd) Help() string {
	return "The lines of each decision are followed through edits, moves and renames, and an edited one is also shown as it was recorded. " +
		"Those that are no longer in force are shown too, after their successors. " +
		"The word `explain` may be left out.\n\n" +
		"With nothing recorded, history answers. For a line that is the commit which last changed its meaning, or else added it, " +
		"with the reason from its message and its pull request. For more, it is the few commits that shaped it. " +
		"What was tried there and reverted is told too.\n\n" +
		"The confidence is `high` if a decision was recorded for this line and the line is as it was; " +
		"`medium` if it has been edited since, if the decision was recorded for several changed files without naming any, " +
		"if the decisions of its commit cannot be told apart, or for a whole file; " +
		"`low` if the line has no decision but its file has some, or an agent edited it; and otherwise `none`."
}

func (*explainCmd) Examples() string {
	return `git why src/pay.go:42
git why explain src/pay.go:charge --history
git why explain src/pay.go:40-60 --rev v1.2.0`
}

func (c *explainCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	if !c.JSON {
		out.page()
	}
	e, err := repo.Explain(ctx, why.Query{Target: c.Target, Rev: c.Rev, History: c.History})
	switch {
	case err != nil:
		return err
	case c.JSON:
		return out.json(e)
	}
	if len(e.Decisions) == 0 {
		out.noDecision(e)
	} else {
		out.explanation(e)
	}
	out.related(e)
	out.history(e)
	return nil
}

func (o *output) explanation(e why.Explanation) {
	shown := phrase.WithSuccessors(e.Decisions, e.Successors)
	for _, d := range shown {
		d, abridged := abridge(d)
		o.reasoning(d)
		if abridged {
			o.field("More", term.Faint, "git why show "+d.ID)
		}
		if files := phrase.Scope(d); e.Line == 0 && !slices.Equal(files, []string{e.Path}) {
			o.field("Files", term.Plain, someOf(files, 5))
		}
		o.standing(d, slices.Concat(e.Successors, e.Decisions))
		o.earlierForms(d, e.Recorded)
		if len(shown) > 1 {
			o.printf("\n")
		}
	}
	o.field("Confidence", confidenceStyle(e.Confidence), phrase.Capitalize(string(e.Confidence))+": "+e.Reason)
	o.storyAfter(e)
}

// noDecision leads with history. Without any, it names the last commit at least.
func (o *output) noDecision(e why.Explanation) {
	switch c := e.Commit; {
	case len(e.Commits) > 0:
		o.printf("No decision is recorded. From history:\n")
	case c != nil:
		o.printf("No decision is recorded, and history does not say why.\n")
		if e.Caveat == "" {
			o.field("Last commit", term.Plain, phrase.Commit(c.ID, c.Subject))
		}
	default:
		o.printf("No decision is recorded, and it is not committed yet.\n")
	}
	o.story(e)
	if e.Confidence != why.None && len(e.Related) == 0 {
		o.printf("\n")
		o.hang("", 0, term.Plain, phrase.Caveat(e.Reason))
	}
}

// earlierForms writes the first few edited lines as d knew them.
func (o *output) earlierForms(d decision.Decision, lines []why.RecordedLine) {
	const few = 5
	lines = slices.DeleteFunc(slices.Clone(lines), func(line why.RecordedLine) bool { return line.Decision != d.ID })
	lines = slices.CompactFunc(lines, func(a, b why.RecordedLine) bool { return a.Text == b.Text }) // one line may have become several
	for _, line := range lines[:min(len(lines), few)] {
		o.field("Line was", term.Plain, fmt.Sprintf("%d: %s", line.Line, line.Text))
	}
}

// related lists the first few of the file's other decisions.
func (o *output) related(e why.Explanation) {
	const few = 8
	if len(e.Related) == 0 {
		return
	}
	o.printf("\n%s\n", o.paint(term.Cyan, "Other decisions about "+e.Path))
	for _, d := range e.Related[:min(len(e.Related), few)] {
		o.headline(d)
	}
	if more := len(e.Related) - few; more > 0 {
		o.printf("and %d more; \"git why log PATH\" lists them all\n", more)
	}
}

func confidenceStyle(confidence why.Confidence) term.Style {
	switch confidence {
	case why.High:
		return term.Green
	case why.Medium:
		return term.Yellow
	}
	return term.Plain
}
