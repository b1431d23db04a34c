package compare

import (
	"slices"
)

// What a line is tied to, when not to a line of the other side.
const (
	free = -1
	// barred lines take no part, because they are accounted for elsewhere.
	barred = -2
)

// A side is one of the two versions that a matcher pairs.
type side struct {
	*outline
	// tied holds for each line the index of its partner, or free or barred.
	tied []int
}

func newSide(lines []string) side {
	return side{outline: newOutline(lines), tied: slices.Repeat([]int{free}, len(lines))}
}

func (s side) isFree(i int) bool { return 0 <= i && i < len(s.tied) && s.tied[i] == free }

// freeLines returns the lines that have no partner and are not blank.
func (s side) freeLines() []int {
	var lines []int
	for i, partner := range s.tied {
		if partner == free && !s.at(i).blank() {
			lines = append(lines, i)
		}
	}
	return lines
}

// A matcher pairs the lines of two versions, the surest first, so that each
// pair is evidence for those around it. Throughout, n is the index of a line in
// the current version and o of one in the old.
type matcher struct {
	old, current side
	links        []Link
	// gaveUp is set if too much changed to look for every line.
	gaveUp bool
}

func newMatcher(old, current []string) *matcher {
	return &matcher{old: newSide(old), current: newSide(current), links: make([]Link, len(current))}
}

func (m *matcher) solve() {
	olds, news := m.old.freeLines(), m.current.freeLines()
	m.pairEqual(olds, news)
	m.pairSimilar(olds, news)
	m.pairBlanks()
}

// tie records that line n comes from line o alone.
func (m *matcher) tie(n, o int, how Link) {
	how.From, how.To = o+1, o+1
	m.links[n], m.current.tied[n], m.old.tied[o] = how, o, n
}

// pair ties two lines, and notes how they differ.
func (m *matcher) pair(n, o int) {
	line, old := m.current.lines[n], m.old.lines[o]
	m.tie(n, o, Link{Edited: !SameText(line, old), Reformatted: line != old})
}

// same reports whether two lines are equal but for white space and style.
func (m *matcher) same(n, o int) bool {
	return m.current.has(n) && m.old.has(o) && m.current.at(n).key == m.old.at(o).key
}

// together reports whether n and o are tied to each other, or both lie just
// beyond the same end of the file.
func (m *matcher) together(n, o int) bool {
	if !m.current.has(n) || !m.old.has(o) {
		return !m.old.crossFile && !m.current.has(n) && !m.old.has(o) && n < 0 == (o < 0)
	}
	return m.links[n].From <= o+1 && o+1 <= m.links[n].To || m.old.tied[o] == n
}

// markMoves marks the links that are not on the longest chain of links in order.
func (m *matcher) markMoves() {
	var ends []int // of the best chain of each length
	before := make([]int, len(m.links))
	for n, l := range m.links {
		if !l.Found() {
			continue
		}
		m.links[n].Moved = true
		length := len(ends)
		if length > 0 && l.From < m.links[ends[length-1]].From {
			length, _ = slices.BinarySearchFunc(ends, l.From, func(end, from int) int { return 2*(m.links[end].From-from) - 1 })
		}
		if before[n] = -1; length > 0 {
			before[n] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, n)
		}
		ends[length] = n
	}
	if len(ends) > 0 {
		for n := ends[len(ends)-1]; n >= 0; n = before[n] {
			m.links[n].Moved = false
		}
	}
}
