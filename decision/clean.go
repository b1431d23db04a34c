package decision

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clean makes s a value that can be stored: one paragraph of valid UTF-8, with
// single spaces between its words. Control characters count as spaces. Byte
// order marks and the marks that override the direction of text are dropped.
// Derived ids and the merging of records depend on its result, which is the
// same in every release. So other characters that cannot be seen are kept.
func Clean(s string) string {
	if isClean(s) {
		return s
	}
	s = strings.Map(func(r rune) rune {
		switch {
		case isInvisible(r):
			return -1
		case unicode.IsControl(r), r == '\u2028', r == '\u2029':
			return ' '
		}
		return r
	}, s)
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r == ' ' }), " ")
}

func isInvisible(r rune) bool {
	return r == '\ufeff' || '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

// isClean is the fast path for plain ASCII.
func isClean(s string) bool {
	previous := byte(' ')
	for i := range len(s) {
		c := s[i]
		if c < ' ' || c >= utf8.RuneSelf-1 || c == ' ' && previous == ' ' {
			return false
		}
		previous = c
	}
	return previous != ' ' || s == ""
}
