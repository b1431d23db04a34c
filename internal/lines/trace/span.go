package trace

import (
	"strings"
	"unicode/utf8"
)

// A span is where a traced line stands in some version: on one line, or on
// several that were joined later. Lines count from 1.
type span struct{ First, Last int }

// follow returns where s stood in old, and what happened to it on the way to
// current. The first line decides whether it was there; the others can only
// make it edited.
func (s span) follow(links func(n int) link, old, current []string) (span, Change) {
	whole := links(s.First - 1)
	if !whole.found() {
		return span{}, Added
	}
	for n := s.First; n < s.Last; n++ {
		l := links(n)
		if l.found() && l.From >= whole.From && l.To <= whole.To+longestWrap {
			whole.To, whole.Edited = max(whole.To, l.To), whole.Edited || l.Edited
		} else if hasWord(current[n]) {
			whole.Edited = true
		}
	}
	for whole.From < whole.To && !hasWord(old[whole.From-1]) {
		whole.From++ // the "}" of "} else {" is not what the line is about
	}
	for whole.From < whole.To && !hasWord(old[whole.To-1]) {
		whole.To--
	}
	return span{whole.From, whole.To}, whole.change()
}

func hasWord(line string) bool { return strings.ContainsFunc(line, isWordRune) }

// text returns the lines of s as one.
func (s span) text(f *file) string {
	if f.opaque {
		return ""
	}
	text := f.lines[s.First-1]
	for _, line := range f.lines[s.First:s.Last] {
		text += " " + strings.TrimSpace(line)
	}
	end := min(len(text), LongText)
	for end < min(len(text), LongText+utf8.UTFMax) && !utf8.RuneStart(text[end]) {
		end++
	}
	return strings.Clone(text[:end]) // or the step would keep the whole file in memory
}
