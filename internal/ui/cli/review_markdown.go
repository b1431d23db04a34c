package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// comment is a pull request comment in the making.
type comment struct {
	strings.Builder
	omitted int
}

// reviewAsMarkdown puts what needs attention first, since forges limit the size of a comment.
func reviewAsMarkdown(w io.Writer, r why.Review) {
	var c comment
	fmt.Fprintf(&c, "## Decisions\n\n%s\n", reviewSummary(r))
	c.findings(disturbedTitle, "The change deletes their lines, or changes what they do. "+disturbedAdvice, r.Disturbed)
	c.findings(reproposedTitle, "The new lines use the words of an option that was rejected. This is advice, and may be wrong.", r.Reproposed)
	c.deletedFixes(r.DeletedFixes)
	if len(r.Added) > 0 {
		fmt.Fprintf(&c, "\n### %s\n\n", addedTitle)
	}
	for _, d := range r.Added {
		lines := []string{labelled("Because", gist(d.Because))}
		for _, rejected := range d.Rejected {
			lines = append(lines, labelled("Rejected", rejected.String()))
		}
		for _, constraint := range d.Constraints {
			lines = append(lines, labelled("Constraint", constraint))
		}
		c.item(d.ID, d.Text, append(lines, labelled("Supersedes", strings.Join(d.Supersedes, ", "))))
	}
	if len(r.Touched) > 0 {
		fmt.Fprintf(&c, "\n### %s\n\n", touchedTitle)
	}
	for _, f := range r.Touched {
		c.item(f.ID, f.Text, nil)
	}
	if c.omitted > 0 {
		fmt.Fprintf(&c, "\n%d more left out; `git why review` lists them all.\n", c.omitted)
	}
	fmt.Fprint(w, c.String())
}

func (c *comment) findings(title, introduction string, findings []why.Finding) {
	const most = 10
	if len(findings) > 0 {
		fmt.Fprintf(c, "\n### %s\n\n%s\n\n", title, introduction)
	}
	for _, f := range findings {
		lines := []string{labelled("Because", gist(f.Because))}
		for _, p := range f.Places[:min(len(f.Places), most)] {
			where := markdownPosition(p)
			if p.Rejection == nil {
				lines = append(lines, "Changed: "+phrase.Count(p.Lost, "line")+" in "+where)
			} else {
				lines = append(lines, labelled("Rejected", p.Rejection.String())+" (see "+where+")")
			}
		}
		c.item(f.ID, f.Text, lines)
	}
}

func (c *comment) deletedFixes(fixes []why.DeletedFix) {
	if len(fixes) > 0 {
		fmt.Fprintf(c, "\n### %s\n\nThe change deletes the lines of these commits. This is advice: their faults may be mended in another way.\n\n", fixesTitle)
	}
	for _, f := range fixes {
		c.item(phrase.Short(f.ID), phrase.Subject(f.Subject), []string{
			labelled("Its message", oneLine(f.Quote)), "Deleted: " + phrase.Count(f.Place.Lost, "line") + " in " + markdownPosition(f.Place),
		})
	}
}

func markdownPosition(p why.Place) string {
	if p.Line == 0 {
		return markdown.Code(p.Path)
	}
	return fmt.Sprintf("%s at line %d", markdown.Code(p.Path), p.Line)
}

// item leaves out empty lines.
func (c *comment) item(id, title string, lines []string) {
	const room = 60000 // GitHub takes 65,536 characters
	text := "- " + markdown.Code(id) + " " + quietMarkdown(title) + "\n"
	for _, line := range lines {
		if line != "" {
			text += "  - " + line + "\n"
		}
	}
	if c.Len()+len(text) > room {
		c.omitted++
	} else {
		c.WriteString(text)
	}
}

func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + ": " + quietMarkdown(text)
}

// quietMarkdown also keeps "@name" from notifying anyone, by a word joiner.
func quietMarkdown(text string) string {
	return strings.ReplaceAll(markdown.Escape(text), "@", "@\u2060")
}

// reviewAsAnnotations writes the workflow commands of GitHub Actions.
func reviewAsAnnotations(w io.Writer, r why.Review) {
	for _, f := range r.Disturbed {
		for _, p := range f.Places {
			annotate(w, "warning", p, "Disturbs the decision "+f.ID, f.Text, gist(f.Because), disturbedAdvice)
		}
	}
	for _, f := range r.Reproposed {
		for _, p := range f.Places {
			annotate(w, "notice", p, "May bring back what the decision "+f.ID+" rejected", "Rejected: "+p.Rejection.String(), "Decided: "+f.Text)
		}
	}
	for _, f := range r.DeletedFixes {
		annotate(w, "notice", f.Place, "May undo the fix "+phrase.Short(f.ID), phrase.Subject(f.Subject), oneLine(f.Quote))
	}
	for _, d := range r.Added {
		annotate(w, "notice", why.Place{}, "Adds the decision "+d.ID, d.Text, gist(d.Because))
	}
	fmt.Fprintln(w, reviewSummary(r))
}

func annotate(w io.Writer, level string, p why.Place, title string, lines ...string) {
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	where := ""
	if p.Path != "" {
		where = "file=" + property.Replace(term.Escape(p.Path)) + ","
	}
	if p.Line > 0 {
		where += fmt.Sprintf("line=%d,", p.Line)
	}
	var message []string
	for _, line := range lines {
		if line != "" {
			message = append(message, strings.ReplaceAll(term.Escape(line), "%", "%25"))
		}
	}
	fmt.Fprintf(w, "::%s %stitle=%s::%s\n", level, where, property.Replace(term.Escape(title)), strings.Join(message, "%0A"))
}
