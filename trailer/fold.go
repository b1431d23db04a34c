package trailer

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

// A commit message has other readers: linters, release tools and hosting
// services. So it is folded by stricter rules than a note, and reads back the same.

// longestLine stays within the 100 of commitlint when a squash indents it.
const longestLine = 96

// The beginnings of a line that goes on from the one above: after a space, and within a word.
const (
	afterSpace = "  "
	withinWord = " \t"
)

// trigger matches what other tools act on: a reference to an issue, a word that
// closes one, and a wish to skip CI. A line that ends with the group disarms it.
var trigger = pattern.Lazy(`(?i)(#)[\w-]|(\bgh-)\d|(\[)(?:skip|(?:ci|actions|release)[ _-]skip|no ci)\b` +
	`|(\b(?:clos|fix|resolv|implement|reopen)(?:e?[sd]?|ing):?(?: issues?)?) (?:https?://|(?-i:[A-Z][A-Z0-9_]+-\d))`)

// breakingNote matches a line that makes a release a major one.
var breakingNote = pattern.Lazy(`(?i)^[\s\p{Zs}|*]*breaking[ -]changes?(?:[:\s\p{Zs}]|$)`)

// formatForMessage is [Format] with the folds of a commit message.
func formatForMessage(r decision.Record) string {
	if r.Raw != "" {
		return r.Raw
	}
	var b strings.Builder
	for _, e := range entries(paragraphs(Format(r))[0]) {
		f := folder{value: e.value, isPath: e.key == "File" || e.key == "Glob" || e.key == "Witness"}
		f.write(&b, label(e.key))
	}
	return b.String()
}

// A folder breaks one value into lines.
type folder struct {
	value string
	// isPath keeps the value whole at its own spaces, which may come in runs.
	isPath bool
}

func (f folder) write(b *strings.Builder, label string) {
	lead, start := label+" ", 0
	if f.value == "" || f.needsOwnLine(lead) {
		b.WriteString(label + "\n")
		lead = afterSpace
	}
	for start < len(f.value) {
		end := f.lineEnd(start, lead)
		b.WriteString(lead + f.value[start:end] + "\n")
		lead, start = withinWord, end
		if strings.HasPrefix(f.value[end:], " ") {
			lead, start = afterSpace, end+1
		}
	}
}

// needsOwnLine reports whether the first word is too long beside its key, but not below it.
func (f folder) needsOwnLine(lead string) bool {
	word := f.value[:f.nextSpace(0, f.mustEnd(0))]
	return width(lead+word) > longestLine && width(afterSpace+word) <= longestLine && !hasURL(word) && mayBegin(f.value)
}

// lineEnd returns where the line ends that begins at start.
func (f folder) lineEnd(start int, lead string) int {
	if lead == withinWord && breakingNote().MatchString(f.value[start:]) {
		return start + strings.IndexAny(f.value[start:], "bB") + 1
	}
	limit := f.mustEnd(start)
	end := f.nextSpace(start, limit)
	if first := f.value[start:end]; width(lead+first) > longestLine && !hasURL(first) {
		return f.cutWord(start, foldAt-width(lead))
	}
	for end < limit {
		next := f.nextSpace(end+1, limit)
		if width(lead+f.value[start:next]) > f.room() {
			break
		}
		end = next
	}
	return end
}

func (f folder) room() int {
	if f.isPath {
		return longestLine
	}
	return foldAt
}

// mustEnd returns the place in the next trigger at which a line has to end, or the end of the value.
func (f folder) mustEnd(start int) int {
	for start < len(f.value) {
		match := trigger().FindStringSubmatchIndex(f.value[start:])
		if match == nil {
			break
		}
		start += max(match[3], match[5], match[7], match[9])
		if word := f.value[strings.LastIndexByte(f.value[:start], ' ')+1 : start]; !hasURL(word) {
			return start
		}
	}
	return len(f.value)
}

// nextSpace returns the first space from start on at which a line may end, or else limit.
func (f folder) nextSpace(start, limit int) int {
	for i := start; i < limit; i++ {
		if f.value[i] == ' ' && mayBegin(f.value[i+1:]) && (!f.isPath || isHashes(f.value[i+1:])) {
			return i
		}
	}
	return limit
}

// cutWord returns where to end a line of about room characters amid a word, at best after punctuation.
func (f folder) cutWord(start, room int) int {
	var last, good, column int
	var before rune
	for i, r := range f.value[start:] {
		if column > room && last > 0 {
			break
		}
		if i > 0 && canPart(before, r) {
			last = i
			if unicode.IsPunct(before) && 2*column > room {
				good = i
			}
		}
		before, column = r, column+utf16.RuneLen(r)
	}
	switch {
	case good > 0:
		return start + good
	case last > 0:
		return start + last
	}
	return len(f.value)
}

// canPart reports whether a line may end between two characters without losing or splitting one.
func canPart(before, after rune) bool {
	const joiner = '\u200d'
	return before != ' ' && after != ' ' && before != joiner && after != joiner && !unicode.IsMark(after) && after != utf8.RuneError
}

// mayBegin reports whether text can begin a line, and pass for no trailer or footer there.
func mayBegin(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	_, _, isOurs := cutWhyKey(word)
	_, value, isKey := cutKey(word)
	return !isOurs && (!isKey || value != "") && !breakingNote().MatchString(text)
}

func isHashes(text string) bool {
	return strings.HasPrefix(text, algorithm) && isFingerprints(text[len(algorithm):])
}

// hasURL tells a word that stays whole, so that it can be clicked. Linters allow for that.
func hasURL(word string) bool {
	return strings.Contains(word, "https://") || strings.Contains(word, "http://")
}

// width counts as JavaScript does, in which the linters are written.
func width(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}
