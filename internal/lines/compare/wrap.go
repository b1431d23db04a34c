package compare

import (
	"strings"
	"unicode"
)

// LongestWrap is how many lines one re-wrapped statement or paragraph may have.
const LongestWrap = 60

// A piece is a line's place in the text that re-wrapped lines spell together.
type piece struct{ line, start, end int }

// A spelling is the text of consecutive lines without what a formatter is free
// to change. Exact keeps the quotes and separators, which loose also leaves out.
type spelling struct {
	side         side
	pieces       []piece
	loose, exact string
}

// add appends line i, and reports whether it was free to be added.
func (s *spelling) add(i int) bool {
	if !s.side.isFree(i) || s.side.at(i).blank() || len(s.pieces) == LongestWrap || len(s.side.lines[i]) > longestLine {
		return false
	}
	text := s.side.at(i).text
	if len(s.pieces) > 0 {
		text = strings.TrimPrefix(text, commentLeader(s.side.at(s.pieces[0].line).text))
	}
	exact := strings.TrimSuffix(without(text, unicode.IsSpace), `\`)
	start := len(s.loose)
	s.exact += exact
	s.loose += without(exact, func(r rune) bool { return strings.ContainsRune(`,;'"`, r) })
	s.pieces = append(s.pieces, piece{i, start, len(s.loose)})
	return true
}

func (s *spelling) last() int { return s.pieces[len(s.pieces)-1].line }

func without(text string, unwanted func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(text, unwanted), "")
}

// commentLeader returns the marks with which each further line of the comment
// or quotation that text begins would start.
func commentLeader(text string) string {
	if strings.HasPrefix(text, "/*") {
		return "*"
	}
	for _, leader := range []string{"///", "//!", "//", "#", "* ", "--", ";;", "%", "> "} {
		if strings.HasPrefix(text, leader) {
			return strings.TrimSpace(leader)
		}
	}
	return ""
}

// A rewrap is the same text, broken into lines in two ways.
type rewrap struct{ old, current spelling }

func (w *rewrap) last() twins { return twins{w.current.last(), w.old.last()} }

// rewrapAt returns the re-wrapped text that begins at lines n and o, or nil.
func (m *matcher) rewrapAt(n, o int) *rewrap {
	if m.same(n, o) || !beginAlike(m.current.at(n).text, m.old.at(o).text) {
		return nil
	}
	w := &rewrap{old: spelling{side: m.old}, current: spelling{side: m.current}}
	if !w.old.add(o) || !w.current.add(n) {
		return nil
	}
	for w.old.loose != w.current.loose {
		behind, ahead := &w.old, &w.current
		if len(behind.loose) > len(ahead.loose) {
			behind, ahead = ahead, behind
		}
		if !strings.HasPrefix(ahead.loose, behind.loose) || !behind.add(behind.last()+1) {
			return nil
		}
	}
	if len(w.old.pieces)+len(w.current.pieces) == 2 {
		return nil
	}
	return w
}

// beginAlike is a quick test that the letters of one text begin the other.
func beginAlike(a, b string) bool {
	for {
		a, b = strings.TrimLeft(a, " \t,;'\"\\"), strings.TrimLeft(b, " \t,;'\"\\")
		if a == "" || b == "" {
			return true
		}
		if a[0] != b[0] {
			return false
		}
		a, b = a[1:], b[1:]
	}
}

// lines returns the indices of the lines that were added.
func (s *spelling) lines() []int {
	return interval(s.pieces[0].line, s.last())
}

// tieRewrap links each new line to the old lines that held its text.
func (m *matcher) tieRewrap(w *rewrap) {
	for _, p := range w.current.pieces {
		l := Link{Edited: w.old.exact != w.current.exact, Reformatted: true}
		for _, q := range w.old.pieces {
			if q.start < max(p.end, p.start+1) && p.start < q.end || !l.Found() && q.end == len(w.old.loose) {
				if l.To = q.line + 1; !l.Found() {
					l.From = l.To
				}
				m.old.tied[q.line] = p.line
			}
		}
		m.links[p.line], m.current.tied[p.line] = l, l.From-1
	}
}

// interval returns the numbers from first through last.
func interval(first, last int) []int {
	numbers := make([]int, 0, last-first+1)
	for i := first; i <= last; i++ {
		numbers = append(numbers, i)
	}
	return numbers
}
