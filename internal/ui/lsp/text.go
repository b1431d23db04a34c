package lsp

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/gitwhy/git-why/internal/sys/lists"
)

// text is the content of a buffer.
type text string

// line is a line as the protocol counts them. It ends one at a lone carriage
// return too, which git does not.
type line struct {
	index, offset int
	// number is that of git's line, counted from 1.
	number  int
	content string
}

// apply makes changes one after the other. A formatter sends thousands at once, so
// each touches only its own lines.
func (t text) apply(changes ...change) text {
	lines := t.split()
	for _, c := range changes {
		if c.Range == nil {
			lines = text(c.Text).split()
			continue
		}
		// The line above goes along, as its carriage return may gain a line feed.
		from := max(min(c.Range.Start.Line, len(lines))-1, 0)
		to := max(from, min(max(c.Range.Start.Line, c.Range.End.Line)+1, len(lines)))
		part := text(strings.Join(lines[from:to], ""))
		start := part.offset(position{c.Range.Start.Line - from, c.Range.Start.Character})
		end := start
		if c.Range.End.Line >= from {
			end = part.offset(position{c.Range.End.Line - from, c.Range.End.Character})
		}
		lines = slices.Replace(lines, from, to, (part[:start] + text(c.Text) + part[max(start, end):]).split()...)
	}
	return text(strings.Join(lines, ""))
}

// split returns the lines with their ends.
func (t text) split() (lines []string) {
	start := 0
	for l := range t.lines() {
		if l.index > 0 {
			lines = append(lines, string(t[start:l.offset]))
		}
		start = l.offset
	}
	if start < len(t) {
		lines = append(lines, string(t[start:]))
	}
	return lines
}

// offset returns the byte at p. A position past an end stands for that end.
func (t text) offset(p position) int {
	l, ok := t.line(p.Line)
	if !ok {
		return len(t)
	}
	units := 0
	for i, r := range l.content {
		if units >= p.Character {
			return l.offset + i
		}
		units += utf16.RuneLen(r)
	}
	return l.offset + len(l.content)
}

func (t text) line(index int) (line, bool) {
	for l := range t.lines() {
		if l.index == index {
			return l, true
		}
	}
	return line{}, false
}

// lines leaves out the empty line that editors show after the last line end.
func (t text) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		for l := (line{number: 1}); l.offset < len(t); l.index++ {
			rest := string(t[l.offset:])
			end := strings.IndexAny(rest, "\r\n")
			if end < 0 {
				end = len(rest) - 1
				l.content = rest
			} else {
				l.content = rest[:end]
			}
			if strings.HasPrefix(rest[end:], "\r\n") {
				end++
			}
			if !yield(l) {
				return
			}
			l.offset += end + 1
			if rest[end] == '\n' {
				l.number++
			}
		}
	}
}

func (l line) span() span {
	return span{position{l.index, 0}, position{l.index, len(utf16.Encode([]rune(l.content)))}}
}

// spans returns a span for each run of git's lines.
func (t text) spans(numbers []int) []span {
	spans := []span{}
	runs := lists.Runs(numbers)
	for l := range t.lines() {
		for len(runs) > 0 && l.number > runs[0].To {
			runs = runs[1:]
		}
		switch {
		case len(runs) == 0:
			return spans
		case l.number < runs[0].From:
		case len(spans) > 0 && spans[len(spans)-1].End.Line == l.index-1:
			spans[len(spans)-1].End = l.span().End
		default:
			spans = append(spans, l.span())
		}
	}
	return spans
}

func (s span) sharesLine(other span) bool {
	return s.Start.Line <= other.End.Line && other.Start.Line <= s.End.Line
}
