package manual

import (
	"fmt"
	"strings"
)

// ManPage is a file for section 1 of the manual.
type ManPage struct {
	// Name is the page's name without the section, such as "git-why-note".
	Name string
	Roff string
}

// ManPages returns the program's page, and then one for each command.
func (m Manual) ManPages(version string) []ManPage {
	pages := []ManPage{m.programManPage(version)}
	for _, group := range m.Groups {
		for _, p := range group.Commands {
			r := newRoff(p, version)
			for _, list := range p.lists() {
				r.section(list)
			}
			r.examples(p.Examples)
			r.seeAlso(m.manName())
			pages = append(pages, ManPage{p.manName(), r.String()})
		}
	}
	return pages
}

func (m Manual) programManPage(version string) ManPage {
	r := newRoff(m.Page, version)
	r.heading("Commands")
	for _, group := range m.Groups {
		fmt.Fprintf(r, ".SS %s\n", roffText(group.Title))
		for _, p := range group.Commands {
			fmt.Fprintf(r, ".TP\n.BR %s (1)\n%s.\n", roffText(p.manName()), roffText(p.Summary))
		}
	}
	for _, list := range append(m.lists(), m.Sections...) {
		r.section(list)
	}
	r.examples(m.Examples)
	r.seeAlso("git-blame", "git-interpret-trailers", "git-notes")
	return ManPage{m.manName(), r.String()}
}

func (p Page) manName() string { return strings.ReplaceAll(p.title(), " ", "-") }

type roff struct{ strings.Builder }

// newRoff begins a page, up to the end of its description.
func newRoff(p Page, version string) *roff {
	r := &roff{}
	fmt.Fprintf(r, ".TH %s 1 \"\" \"git-why %s\" \"Git Manual\"\n.nh\n.ad l\n", roffText(strings.ToUpper(p.manName())), version)
	r.heading("Name")
	fmt.Fprintf(r, "%s \\- %s\n", roffText(p.manName()), roffText(p.Summary))
	r.heading("Synopsis")
	fmt.Fprintf(r, "\\fB%s\\fR %s\n", roffText(p.title()), roffText(p.Usage))
	r.heading("Description")
	for i, paragraph := range paragraphs(p.Description) {
		if i > 0 {
			r.WriteString(".PP\n")
		}
		r.WriteString(roffProse(paragraph) + "\n")
	}
	return r
}

func (r *roff) heading(title string) { fmt.Fprintf(r, ".SH %s\n", strings.ToUpper(title)) }

func (r *roff) section(list Section) {
	r.heading(list.Title)
	for _, item := range list.Items {
		fmt.Fprintf(r, ".TP\n\\fB%s\\fR\n%s\n", roffText(item.Term), roffProse(item.Text))
	}
}

func (r *roff) examples(lines string) {
	r.heading("Examples")
	r.WriteString(".nf\n")
	for line := range strings.SplitSeq(lines, "\n") {
		r.WriteString(roffText(line) + "\n")
	}
	r.WriteString(".fi\n")
}

func (r *roff) seeAlso(names ...string) {
	r.heading("See also")
	for i, name := range names {
		names[i] = ".BR " + roffText(name) + " (1)"
	}
	r.WriteString(strings.Join(names, ",\n") + "\n")
}

// roffProse sets what is in backquotes in bold.
func roffProse(prose string) string {
	parts := strings.Split(prose, "`")
	for i, part := range parts {
		parts[i] = roffText(part)
		if i%2 == 1 {
			parts[i] = `\fB` + parts[i] + `\fR`
		}
	}
	return strings.Join(parts, "")
}

// roffText keeps roff from reading s as a request, and from swapping its
// characters for prettier ones that a shell would not take.
func roffText(s string) string {
	s = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "~", `\(ti`, "^", `\(ha`).Replace(s)
	if strings.HasPrefix(s, ".") {
		return `\&` + s
	}
	return s
}
