package compare

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/source"
)

// SameText reports whether two lines differ at most in white space that a
// formatter may change. That is none inside a string, and none that parts two words.
func SameText(a, b string) bool {
	if a == b || strings.TrimSpace(a) == strings.TrimSpace(b) {
		return true
	}
	if source.Key(a) != source.Key(b) {
		return false
	}
	return len(a) > longestLine || slices.Equal(unbroken(a), unbroken(b))
}

// unbroken returns the words and the plain strings of a line. Formatters do
// reach into docstrings, and into strings that hold code.
func unbroken(line string) []string {
	var pieces []string
	for at := 0; at < len(line); {
		end := stringEnd(line, at)
		isPlain := end > at+1 && line[at] != '`' && !strings.Contains(line[at:end], "{") && !strings.Contains(line, `"""`)
		word := spanOf(line[at:], func(r rune) bool { return r < 128 && isNameRune(r) })
		switch {
		case isPlain:
			pieces = append(pieces, line[at:end])
			at = end
		case word > 0:
			pieces = append(pieces, line[at:at+word])
			at += word
		default:
			at++
		}
	}
	return pieces
}
