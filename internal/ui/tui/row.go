package tui

import (
	"strings"

	"github.com/clipperhouse/displaywidth"

	"github.com/gitwhy/git-why/internal/term"
)

// style is the parameters of a terminal's graphic rendition. The colours are
// the terminal's own, so they suit a light theme and a dark one.
type style string

const (
	plain   style = ""
	bold    style = "1"
	faint   style = "2"
	reverse style = "7"
	red     style = "31"
	green   style = "32"
	yellow  style = "33"
	cyan    style = "36"
)

// row is a line of the screen. Text gets into it only through [row.add], which
// escapes it, so no record can send the terminal a control sequence.
type row []span

type span struct {
	style style
	text  string
}

func line(s style, text string) row { return row(nil).add(s, text) }

func (r row) add(s style, text string) row {
	return append(r[:len(r):len(r)], span{s, term.Escape(text)})
}

// column adds text in exactly width columns.
func (r row) column(s style, text string, width int) row {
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
	return fitted.column(plain, "", width)
}

// selected draws r as a bar.
func (r row) selected() row { return line(reverse, r.text()) }

func (r row) text() string {
	var b strings.Builder
	for _, s := range r {
		b.WriteString(s.text)
	}
	return b.String()
}

func (r row) render(b *strings.Builder) {
	for _, s := range r {
		if s.style == plain {
			b.WriteString(s.text)
		} else {
			b.WriteString("\x1b[" + string(s.style) + "m" + s.text + "\x1b[m")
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
