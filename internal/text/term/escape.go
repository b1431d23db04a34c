// Package term holds what the terminal front ends share: making untrusted text
// harmless, measuring it in columns, and fitting it to a width.
package term

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// tabStop is narrow, because a margin takes part of the screen.
const tabStop = 4

// Escape makes s safe to print as part of one line. Tabs and line ends become
// spaces. Other control characters, the marks that reorder text, and bytes that
// are not UTF-8 are spelled out, as in "\x1b".
func Escape(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, IsControl) {
		return s
	}
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\t', r == '\n', r == '\r':
			b.WriteByte(' ')
		case size == 1 && (r == utf8.RuneError || IsControl(r)):
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case IsControl(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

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

// IsControl reports whether a terminal might act on r instead of showing it.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || '\u2028' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}
