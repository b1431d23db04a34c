package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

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
		"With nothing recorded, the line's commit and its message are shown. The word `explain` may be left out.\n\n" +
		"The confidence is `high` if a decision was recorded for this line and the line is as it was; " +
		"`medium` if it has been edited since, if the decisions of its commit cannot be told apart, or for a whole file; " +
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
	out.explanation(e)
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
	if len(e.Decisions) == 0 {
		o.field("Decision", term.Plain, "none recorded")
	}
	if c := e.Commit; c != nil && !slices.ContainsFunc(e.Decisions, isInForce) {
		o.field("Commit", term.Plain, phrase.Commit(c.ID, c.Subject))
		o.field("", term.Faint, c.Date.Format(time.DateOnly)+" by "+c.Author)
	}
	o.field("Confidence", confidenceStyle(e.Confidence), phrase.Capitalize(string(e.Confidence))+": "+e.Reason)
	if e.Commit != nil && len(e.Decisions) == 0 {
		o.message(e.Commit.Body)
	}
}

// earlierForms writes the first few edited lines as d knew them.
func (o *output) earlierForms(d decision.Decision, lines []why.RecordedLine) {
	const few = 5
	lines = slices.DeleteFunc(slices.Clone(lines), func(line why.RecordedLine) bool { return line.Decision != d.ID })
	for _, line := range lines[:min(len(lines), few)] {
		o.field("Line was", term.Plain, fmt.Sprintf("%d: %s", line.Line, line.Text))
	}
}

// message writes the body of a commit's message, which is the best reason there
// is where no decision is. As in "git log", its lines are kept and indented.
func (o *output) message(body string) {
	body = strings.Trim(body, "\r\n")
	if body == "" {
		return
	}
	o.printf("\n%s\n", o.paint(term.Cyan, "The commit's message"))
	for line := range strings.Lines(body) {
		line = term.Code(line)
		if strings.TrimSpace(line) == "" {
			o.printf("\n")
		} else {
			o.hang(spaces(entryIndent), entryIndent, term.Plain, line)
		}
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

func isInForce(d decision.Decision) bool { return d.Status.InForce() }

func confidenceStyle(confidence why.Confidence) term.Style {
	switch confidence {
	case why.High:
		return term.Green
	case why.Medium:
		return term.Yellow
	}
	return term.Plain
}
