package manual

import (
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/internal/text/term"
)

// Text returns the help of a command, wrapped to width columns.
func (p Page) Text(width int) string {
	t := &text{width: width}
	t.heading(p)
	for _, paragraph := range paragraphs(p.Description) {
		t.paragraph(paragraph)
	}
	for _, list := range p.lists() {
		t.list(list, termWidth(p.Arguments, p.Options))
	}
	t.examples(p.Examples)
	return t.String()
}

// Overview returns the list of the commands, wrapped to width columns.
func (m Manual) Overview(width int) string {
	t := &text{width: width}
	t.heading(m.Page)
	var lists []Section
	var column int
	for _, group := range m.Groups {
		list := Section{Title: group.Title}
		for _, command := range group.Commands {
			list.Items = append(list.Items, Item{command.Name, command.Summary})
		}
		lists, column = append(lists, list), max(column, termWidth(list.Items))
	}
	for _, list := range lists {
		t.list(list, column)
	}
	t.list(Section{"Options of every command", m.Options}, termWidth(m.Options))
	t.examples(m.Examples)
	t.paragraph("See `" + Program + " help COMMAND` for more about a command.")
	return t.String()
}

type text struct {
	strings.Builder
	width int
}

func (t *text) heading(p Page) {
	t.hang("usage: ", p.synopsis())
	t.paragraph(p.Summary + ".")
}

func (t *text) paragraph(prose string) {
	t.WriteByte('\n')
	t.hang("", prose)
}

func (t *text) list(list Section, column int) {
	fmt.Fprintf(t, "\n%s:\n", list.Title)
	for _, item := range list.Items {
		t.hang("  "+term.Pad(item.Term, column+2), item.Text)
	}
}

func (t *text) examples(lines string) {
	t.WriteString("\nExamples:\n")
	for line := range strings.SplitSeq(lines, "\n") {
		t.WriteString(strings.TrimRight("  "+line, " ") + "\n")
	}
}

// hang writes prose after lead, and indents its further lines as far.
func (t *text) hang(lead, prose string) {
	const narrowest = 20
	for _, line := range term.Wrap(strings.ReplaceAll(prose, "`", "'"), max(t.width-len(lead), narrowest)) {
		t.WriteString(lead + line + "\n")
		lead = strings.Repeat(" ", len(lead))
	}
}

func termWidth(lists ...[]Item) (width int) {
	for _, items := range lists {
		for _, item := range items {
			width = max(width, len(item.Term))
		}
	}
	return width
}
