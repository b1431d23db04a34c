package cli

import (
	"strings"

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

func spaces(n int) painted { return painted(strings.Repeat(" ", max(n, 0))) }
