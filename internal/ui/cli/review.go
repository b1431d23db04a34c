package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

type reviewCmd struct {
	Range  string `arg:"" optional:"" placeholder:"RANGE" complete:"rev" help:"A..B, A^! for one commit, or A for this branch and the work tree against A. By default A is the default branch."`
	Format string `enum:"text,markdown,github,json" default:"text" placeholder:"FORMAT" help:"text, markdown for a pull request comment, github for annotations, or json."`
	Check  bool   `help:"Exit with status 1 if a decision is disturbed."`
	jsonFlag
}

func (*reviewCmd) Help() string {
	return "It lists the decisions that the change adds, those that it ends, and those in force that it disturbs: " +
		"it deletes or disables their lines, or changes a value, a condition or a call in them. After `git why keep`, one is listed as kept instead. " +
		"A decision whose lines only get other types, comments, names or syntax is listed as touched, and a pure move is nothing at all.\n\n" +
		"As advice, it also lists rejected options that the added lines seem to bring back, and fixes from history whose lines " +
		"the change deletes. That goes by words, and never fails `--check`."
}

func (*reviewCmd) Examples() string {
	return `git why review
git why review origin/main...HEAD --format github --check
git why review main..topic --format markdown`
}

func (c *reviewCmd) Run(ctx context.Context, repo *why.Repo, out *output) error {
	if c.JSON && c.Format != "text" && c.Format != "json" {
		return usagef("--json and --format %s ask for different answers: give one", c.Format)
	}
	review, err := repo.Review(ctx, why.ReviewRequest{Range: c.Range})
	switch {
	case err != nil:
	case c.JSON, c.Format == "json":
		err = out.json(review)
	case c.Format == "markdown":
		reviewAsMarkdown(out, review)
	case c.Format == "github":
		reviewAsAnnotations(out, review)
	default:
		out.page()
		out.review(review)
	}
	if err == nil && review.Empty {
		out.remark("hint: ", emptyRangeHint(c.Range))
	}
	if err == nil && c.Check && len(review.Disturbed) > 0 {
		return exitStatus(exitFailure)
	}
	return err
}

func emptyRangeHint(typed string) string {
	if strings.Contains(typed, "..") {
		return "the range holds no commit: A..B is what B has and A lacks, so name the base first"
	}
	return `nothing has changed here: name an earlier base, or one commit as in "git why review HEAD^!"`
}

func (o *output) review(r why.Review) {
	if len(r.Added) > 0 {
		o.printf("%s\n", o.paint(term.Green, addedTitle))
		o.entries(r.Added)
		o.printf("\n")
	}
	o.findings(term.Red, disturbedTitle, r.Disturbed)
	o.ended(r.Ended)
	o.findings(term.Yellow, keptTitle, r.Kept)
	o.findings(term.Yellow, reproposedTitle, r.Reproposed)
	o.deletedFixes(r.DeletedFixes)
	o.touched(r.Touched)
	o.printf("%s\n%s\n", reviewSummary(r), o.paint(term.Faint, compared(r)))
	if len(r.Disturbed) > 0 {
		o.commentf("%s", disturbedAdvice)
	}
}

func (o *output) findings(s term.Style, title string, findings []why.Finding) {
	const most = 5
	if len(findings) > 0 {
		o.printf("%s\n", o.paint(s, title))
	}
	for _, f := range findings {
		o.headline(f.Decision)
		if f.Places[0].Rejection == nil {
			o.reviewLines(grounds(f.Decision))
		}
		for i, p := range f.Places[:min(len(f.Places), most)] {
			if p.Rejection == nil {
				o.under("Changed", term.Plain, fmt.Sprintf("%s (%s): %s", position(p), phrase.Count(p.Lost, "line"), p.Text))
				continue
			}
			if i == 0 || *f.Places[i-1].Rejection != *p.Rejection {
				o.under("Rejected", term.Plain, p.Rejection.String())
			}
			o.under("Added", term.Plain, position(p)+": "+p.Text)
		}
		if len(f.Places) > most {
			o.under("", term.Faint, fmt.Sprintf("and %d more", len(f.Places)-most))
		}
		o.printf("\n")
	}
}

func (o *output) ended(all []why.Ending) {
	if len(all) > 0 {
		o.printf("%s\n", o.paint(term.Yellow, endedTitle))
	}
	for _, e := range all {
		o.headline(e.Decision)
		o.reviewLines(append(grounds(e.Decision), howEnded(e)))
		o.printf("\n")
	}
}

func (o *output) reviewLines(lines []reviewLine) {
	for _, line := range lines {
		if line.label == "Link" {
			o.links(o.underLabel(line.label), []string{line.text})
		} else {
			o.under(line.label, term.Plain, line.text)
		}
	}
}

func (o *output) deletedFixes(fixes []why.DeletedFix) {
	if len(fixes) > 0 {
		o.printf("%s\n", o.paint(term.Yellow, fixesTitle))
	}
	for _, f := range fixes {
		o.quoted(f.QuotedCommit, false)
		o.under("Deleted", term.Plain, fmt.Sprintf("%s (%s): %s", position(f.Place), phrase.Count(f.Place.Lost, "line"), f.Place.Text))
		o.printf("\n")
	}
}

// touched is brief, since it asks for nothing.
func (o *output) touched(findings []why.Finding) {
	if len(findings) == 0 {
		return
	}
	o.printf("%s\n", o.paint(term.Cyan, touchedTitle))
	for _, f := range findings {
		o.headline(f.Decision)
	}
	o.printf("\n")
}
