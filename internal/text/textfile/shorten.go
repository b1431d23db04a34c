package textfile

import (
	"strings"
	"unicode/utf8"
)

// Shorten returns s if it has at most limit characters. Otherwise it ends it
// after a sentence or a word, and marks the cut with an ellipsis.
func Shorten(s string, limit int) string {
	const mark = " …"
	if len(s) <= limit || utf8.RuneCountInString(s) <= limit {
		return s
	}
	s = string([]rune(s)[:max(0, limit-utf8.RuneCountInString(mark))])
	if end := strings.LastIndex(s, ". "); end > len(s)/2 {
		s = s[:end+1]
	} else if end := strings.LastIndexByte(s, ' '); end > len(s)/2 {
		s = s[:end]
	}
	return s + mark
}
