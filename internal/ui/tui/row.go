package tui

import (
	"strings"

	"github.com/clipperhouse/displaywidth"

	"github.com/gitwhy/git-why/internal/text/term"
)

// row is a line of the screen. Text gets into it only through [row.add], which
// escapes it, so no record can send the terminal a control sequence.
type row []span

type span struct {
	style term.Style
	text  string
}

func line(s term.Style, text string) row { return row(nil).add(s, text) }

func (r row) add(s term.Style, text string) row {
	return append(r[:len(r):len(r)], span{s, term.Escape(text)})
}

// column adds text in exactly width columns.
func (r row) column(s term.Style, text string, width int) row {
	return r.add(s, term.Pad(term.Truncate(term.Escape(text), width), width))
}

func (r row) width() (n int) {
	for _, s := range r {
		n += term.Width(s.text)
	}
	return n
}

// fit cuts or pads r to exactly width columns.
func (r row) fit(width int) (fitted row) {
	for _, s := range r {
		if term.Width(s.text) > width {
			return fitted.column(s.style, s.text, width)
		}
		fitted, width = append(fitted, s), width-term.Width(s.text)
	}
	return fitted.column(term.Plain, "", width)
}

// selected draws r as a bar.
func (r row) selected() row { return line(term.Reverse, r.text()) }

func (r row) text() string {
	var b strings.Builder
	for _, s := range r {
		b.WriteString(s.text)
	}
	return b.String()
}

func (r row) render(b *strings.Builder) {
	for _, s := range r {
		if s.style == term.Plain {
			b.WriteString(s.text)
		} else {
			b.WriteString(s.style.Paint(s.text))
		}
	}
}

// skipColumns drops the first n columns of escaped text. What remains of a wide
// character becomes a space.
func skipColumns(s string, n int) string {
	if n <= 0 {
		return s
	}
	for g := displaywidth.StringGraphemes(s); n > 0 && g.Next(); {
		s, n = s[len(g.Value()):], n-g.Width()
	}
	return strings.Repeat(" ", max(0, -n)) + s
}
