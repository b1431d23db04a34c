package term

import (
	"strings"

	"github.com/clipperhouse/displaywidth"
)

// Width returns the number of columns that escaped text takes.
func Width(s string) int { return displaywidth.String(s) }

// Pad adds spaces to s until it is width columns wide.
func Pad(s string, width int) string {
	return s + strings.Repeat(" ", max(0, width-Width(s)))
}

// Truncate cuts s to width columns, and ends it with an ellipsis if it did.
func Truncate(s string, width int) string {
	if width < 1 {
		return ""
	}
	return displaywidth.TruncateString(s, width, "…")
}

// Wrap breaks escaped text into lines of at most width columns. It breaks at
// spaces and beside wide characters, whose scripts use no spaces, and within a
// word only if that is longer than a line. A width of zero is no limit. There
// is always at least one line.
func Wrap(s string, width int) []string {
	var lines []string
	for width > 0 {
		end := lineEnd(s, width)
		rest := strings.TrimLeft(s[end:], " ")
		if rest == "" {
			s = s[:end]
			break
		}
		lines, s = append(lines, strings.TrimRight(s[:end], " ")), rest
	}
	return append(lines, s)
}

// lineEnd returns the offset at which the first line of s ends.
func lineEnd(s string, width int) int {
	var offset, columns, lastBreak int
	var afterWide, begun bool
	for g := displaywidth.StringGraphemes(s); g.Next(); {
		space, wide := g.Value() == " ", g.Width() > 1
		if begun && (space || wide || afterWide) && !strings.Contains(closingMarks, g.Value()) {
			lastBreak = offset
		}
		columns += g.Width()
		if columns > width && offset > 0 {
			if lastBreak > 0 {
				return lastBreak
			}
			return offset
		}
		offset, afterWide, begun = offset+len(g.Value()), wide, begun || !space
	}
	return len(s)
}

// closingMarks should not begin a line.
const closingMarks = "、。，．：；！？）」』】,.:;!?)"
