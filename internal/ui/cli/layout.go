package cli

import (
	"strings"

	"github.com/gitwhy/git-why/internal/text/paragraph"
	"github.com/gitwhy/git-why/internal/text/term"
)

// painted is text that has been escaped, and may hold our own colours.
type painted string

const (
	labelWidth = 13
	// narrowest is the least width that text is wrapped to, and widest the
	// most, because long lines are hard to read.
	narrowest, widest = 20, 100
)

// paint escapes text and, if colour is on, colours it.
func (o *output) paint(s term.Style, text string) painted {
	text = term.Escape(text)
	if s == term.Plain || text == "" || !o.look().color {
		return painted(text)
	}
	return painted(s.Paint(text))
}

// field writes a label and, in the column beside it, wrapped text. An empty
// label continues the field above; empty text writes nothing.
func (o *output) field(label string, s term.Style, text string) {
	if text != "" {
		o.hang(o.column(term.Cyan, label, labelWidth), labelWidth, s, text)
	}
}

// column paints text and fills it up to width columns.
func (o *output) column(s term.Style, text string, width int) painted {
	return o.paint(s, text) + spaces(width-term.Width(term.Escape(text)))
}

// hang writes lead, which is indent columns wide, and then text, whose further
// lines are indented as far.
func (o *output) hang(lead painted, indent int, s term.Style, text string) {
	width := o.look().width
	if width > 0 {
		width = max(min(width, widest)-indent, narrowest)
	}
	for _, line := range term.Wrap(term.Escape(text), width) {
		o.printf("%s%s\n", lead, o.paint(s, line))
		lead = spaces(indent)
	}
}

// prose is [output.hang] for text that may have paragraphs and lists.
func (o *output) prose(lead painted, indent int, text string) {
	for line := range strings.Lines(text) {
		switch line = strings.TrimSuffix(line, "\n"); {
		case line == "":
			o.printf("\n")
		case paragraph.IsItem(line):
			mark, item, _ := strings.Cut(line, " ")
			o.hang(lead+painted(mark+" "), indent+term.Width(mark)+1, term.Plain, item)
		default:
			o.hang(lead, indent, term.Plain, line)
		}
		lead = spaces(indent)
	}
}

// links are not wrapped, so that a terminal can make them clickable.
func (o *output) links(lead painted, links []string) {
	for _, link := range links {
		o.printf("%s%s\n", lead, link)
	}
}

func spaces(n int) painted { return painted(strings.Repeat(" ", max(n, 0))) }

// under writes a field of a listed decision.
func (o *output) under(label string, s term.Style, text string) {
	if text != "" {
		o.hang(o.underLabel(label), underIndent(label), s, text)
	}
}

func (o *output) underLabel(label string) painted {
	return spaces(entryIndent) + o.column(term.Cyan, label, underIndent(label)-entryIndent)
}

func underIndent(label string) int {
	return entryIndent + max(labelWidth-2, term.Width(term.Escape(label))+1)
}
