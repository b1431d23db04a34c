package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/weblink"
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
	c.heading(len(r.Ended), endedTitle, "The change takes these out of force.")
	for _, e := range r.Ended {
		c.item(e.ID, e.Text, markdownLines(append(grounds(e.Decision), howEnded(e))))
	}
	c.findings(keptTitle, "The change alters their lines, and says that they still hold. Check that they do.", r.Kept)
	c.findings(reproposedTitle, "The new lines use the words of an option that was rejected. This is advice, and may be wrong.", r.Reproposed)
	c.deletedFixes(r.DeletedFixes)
	c.heading(len(r.Added), addedTitle, "")
	for _, d := range r.Added {
		c.item(d.ID, d.Text, append(markdownLines(grounds(d)), labelled("Supersedes", strings.Join(d.Supersedes, ", "))))
	}
	c.heading(len(r.Touched), touchedTitle, "")
	for _, f := range r.Touched {
		c.item(f.ID, f.Text, nil)
	}
	if c.omitted > 0 {
		fmt.Fprintf(&c, "\n%d more left out; `git why review` lists them all.\n", c.omitted)
	}
	fmt.Fprintf(w, "%s\n%s\n", c.String(), compared(r))
}

// heading writes nothing for a section without items.
func (c *comment) heading(items int, title, introduction string) {
	if items > 0 {
		fmt.Fprintf(c, "\n### %s\n\n", title)
	}
	if items > 0 && introduction != "" {
		fmt.Fprintf(c, "%s\n\n", introduction)
	}
}

func markdownLines(lines []reviewLine) []string {
	return lists.Map(lines, func(line reviewLine) string {
		if line.label == "Link" && weblink.IsSafe(line.text) {
			return "Link: " + markdown.Link(line.text)
		}
		return labelled(line.label, line.text)
	})
}

func (c *comment) findings(title, introduction string, findings []why.Finding) {
	const most = 10
	c.heading(len(findings), title, introduction)
	for _, f := range findings {
		lines := markdownLines(grounds(f.Decision))
		if f.Places[0].Rejection != nil {
			lines = []string{labelled("Because", gist(f.Because))}
		}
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
	c.heading(len(fixes), fixesTitle, "The change deletes the lines of these commits. This is advice: their faults may be mended in another way.")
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
