package source

import (
	"strings"
	"unicode"
)

// HasWord reports whether a line has a letter or a digit, unlike a blank one or a brace.
func HasWord(line string) bool {
	return strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// Runs returns a label for each line. One without a word takes that of the line
// above, so that it does not break up a run.
func Runs[Line any](lines []Line, describe func(Line) (text, label string)) []string {
	labels := make([]string, len(lines))
	for i, line := range lines {
		text, label := describe(line)
		if i > 0 && !HasWord(text) {
			label = labels[i-1]
		}
		labels[i] = label
	}
	return labels
}
