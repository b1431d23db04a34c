// Package unseen holds the one rule for text that people cannot see: control
// characters, colour codes, and the characters that Unicode tells a font to
// draw as nothing. A model reads them all the same, so they can carry
// instructions past every reviewer.
//
// They are dropped from new records and from what a model reads, and spelled
// out for people. Stored text is never changed: its bytes decide ids and merges,
// which must come out alike in every release.
package unseen

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gitwhy/git-why/internal/text/pattern"

	"github.com/gitwhy/git-why/decision"
)

// terminalCode matches a colour, a movement, a title or a link, with its arguments.
var terminalCode = pattern.Lazy(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\)|\([0B])`)

// Clean is [decision.Clean] that also drops all that cannot be seen.
func Clean(s string) string {
	if strings.Contains(s, "\x1b") {
		s = terminalCode().ReplaceAllString(s, "")
	}
	return decision.Clean(Replace(s, func(char string) string {
		switch r, _ := utf8.DecodeRuneInString(char); {
		case r == utf8.RuneError:
			return string(r) // left as they are, bytes could join into a new character
		case isControl(r):
			return " "
		}
		return ""
	}))
}

// Escape spells out what cannot be seen, as in "\x1b" and "\u200b". Tabs and
// line ends become spaces, so the result is safe to print as part of one line.
func Escape(s string) string {
	return Replace(s, func(char string) string {
		switch r, size := utf8.DecodeRuneInString(char); {
		case r == '\t', r == '\n', r == '\r':
			return " "
		case size == 1:
			return fmt.Sprintf(`\x%02x`, char)
		case r > 0xffff:
			return fmt.Sprintf(`\U%08x`, r)
		default:
			return fmt.Sprintf(`\u%04x`, r)
		}
	})
}

// EscapeJSON spells out what cannot be seen in encoded JSON, which keeps its value.
func EscapeJSON(encoded string) string {
	return Replace(encoded, func(char string) string {
		switch r, _ := utf8.DecodeRuneInString(char); {
		case r < ' ':
			return char // the layout: within a string it has been escaped already
		case r > 0xffff:
			high, low := utf16.EncodeRune(r)
			return fmt.Sprintf(`\u%04x\u%04x`, high, low)
		default:
			return fmt.Sprintf(`\u%04x`, r)
		}
	})
}

// Replace returns s with each character that cannot be seen, and each byte that
// is not UTF-8, replaced by what with makes of it.
func Replace(s string, with func(char string) string) string {
	seen, char, rest := Cut(s)
	if char == "" {
		return s
	}
	var b strings.Builder
	for char != "" {
		b.WriteString(seen)
		b.WriteString(with(char))
		seen, char, rest = Cut(rest)
	}
	b.WriteString(seen)
	return b.String()
}

// Cut splits s around its first character that cannot be seen, or byte that is
// not UTF-8. If there is none, seen is all of s.
func Cut(s string) (seen, char, rest string) {
	for i := 0; i < len(s); {
		if ' ' <= s[i] && s[i] <= '~' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if size == 1 || isControl(r) || isIgnorable(r) && !isNeeded(s[:i], r, s[i+size:]) {
			return s[:i], s[i : i+size], s[i+size:]
		}
		i += size
		if r == blackFlag {
			i += flagTags(s[i:])
		}
	}
	return s, "", ""
}

func isControl(r rune) bool { return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' }

// isIgnorable reports whether r has no shape of its own.
func isIgnorable(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}
