package trace

import (
	"strings"
	"unicode/utf8"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// A span is where a traced line stands in some version: on one line, or on
// several that were joined later. Lines count from 1.
type span struct{ First, Last int }

// follow returns where s stood in old, and what happened to it on the way to
// current. The first line decides whether it was there; the others can only
// make it edited.
func (s span) follow(links func(line int) compare.Link, old, current *compare.File) (span, Change) {
	whole := links(s.First)
	if !whole.Found() {
		return span{}, Added
	}
	for n := s.First; n < s.Last; n++ {
		l := links(n + 1)
		if l.Found() && l.From >= whole.From && l.To <= whole.To+compare.LongestWrap {
			whole.To, whole.Edited = max(whole.To, l.To), whole.Edited || l.Edited
		} else if source.HasWord(current.Lines[n]) {
			whole.Edited = true
		}
	}
	for whole.From < whole.To && !source.HasWord(old.Lines[whole.From-1]) {
		whole.From++ // the "}" of "} else {" is not what the line is about
	}
	for whole.From < whole.To && !source.HasWord(old.Lines[whole.To-1]) {
		whole.To--
	}
	return span{whole.From, whole.To}, changeOf(whole)
}

// changeOf returns what happened to a line that was found, or "" if nothing did.
func changeOf(l compare.Link) Change {
	switch {
	case l.Edited:
		return Edited
	case l.Moved:
		return Moved
	case l.Reformatted:
		return Reformatted
	}
	return ""
}

// text returns the lines of s as one.
func (s span) text(f *compare.File) string {
	if f.Opaque {
		return ""
	}
	text := f.Lines[s.First-1]
	for _, line := range f.Lines[s.First:s.Last] {
		text += " " + strings.TrimSpace(line)
	}
	end := min(len(text), LongText)
	for end < min(len(text), LongText+utf8.UTFMax) && !utf8.RuneStart(text[end]) {
		end++
	}
	return strings.Clone(text[:end]) // or the step would keep the whole file in memory
}
