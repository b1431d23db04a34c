package manual

import (
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/internal/text/term"
)

const markdownWidth = 120

// Markdown returns the reference of all commands, to go under a title.
func (m Manual) Markdown() string {
	d := &markdown{}
	d.prose(m.Description)
	d.WriteString("\n| Command | Job |\n|---|---|\n")
	for _, group := range m.Groups {
		for _, p := range group.Commands {
			fmt.Fprintf(d, "| [`%s`](#%[1]s) | %s |\n", p.Name, p.Summary)
		}
	}
	for _, list := range append([]Section{{"Options of every command", m.Options}}, m.Sections...) {
		fmt.Fprintf(d, "\n## %s\n", list.Title)
		d.table("Name", list.Items)
	}
	for _, group := range m.Groups {
		fmt.Fprintf(d, "\n## %s\n", group.Title)
		for _, p := range group.Commands {
			d.command(p)
		}
	}
	return d.String()
}

type markdown struct{ strings.Builder }

func (d *markdown) command(p Page) {
	fmt.Fprintf(d, "\n### %s\n\n    %s\n", p.Name, p.synopsis())
	d.prose(p.Summary + ".\n\n" + p.Description)
	for _, list := range p.lists() {
		d.table(strings.TrimSuffix(list.Title, "s"), list.Items)
	}
	fmt.Fprintf(d, "\n```sh\n%s\n```\n", p.Examples)
}

func (d *markdown) prose(prose string) {
	for _, paragraph := range paragraphs(prose) {
		fmt.Fprintf(d, "\n%s\n", strings.Join(term.Wrap(paragraph, markdownWidth), "\n"))
	}
}

func (d *markdown) table(heading string, items []Item) {
	cell := strings.NewReplacer("|", `\|`).Replace
	fmt.Fprintf(d, "\n| %s | Meaning |\n|---|---|\n", heading)
	for _, item := range items {
		fmt.Fprintf(d, "| `%s` | %s |\n", cell(item.Term), cell(item.Text))
	}
}
