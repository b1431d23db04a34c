// Package term holds what the terminal front ends share: making untrusted text
// harmless, measuring it in columns, and fitting it to a width.
package term

import (
	"strings"

	"github.com/gitwhy/git-why/internal/text/unseen"
)

// tabStop is narrow, because a margin takes part of the screen.
const tabStop = 4

// Escape makes s safe to print as part of one line; see [unseen.Escape].
func Escape(s string) string { return unseen.Escape(s) }

// Code is [Escape] for a line of a file. It drops a byte order mark and the
// line's end, and expands tabs, so that the line keeps its shape beside a margin.
func Code(line string) string {
	line = strings.TrimRight(strings.TrimPrefix(line, "\ufeff"), "\r\n")
	var b strings.Builder
	for {
		cell, rest, tab := strings.Cut(line, "\t")
		cell = Escape(cell)
		b.WriteString(cell)
		if !tab {
			return b.String()
		}
		b.WriteString(strings.Repeat(" ", tabStop-Width(cell)%tabStop))
		line = rest
	}
}
