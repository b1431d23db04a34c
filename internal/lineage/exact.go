package lineage

// seed pairs the lines that say something of their own, stand once on each
// side, and have kept a neighbour that does too.
func (m *matcher) seed(olds, news []int) {
	inOld, inNew := m.old.byKey(olds), m.current.byKey(news)
	for _, n := range news {
		s := m.current.at(n)
		if !s.distinctive || len(inNew[s.key]) != 1 || len(inOld[s.key]) != 1 {
			continue
		}
		if o := inOld[s.key][0]; m.keptCompany(n, o, -1) || m.keptCompany(n, o, 1) {
			m.pair(n, o)
		}
	}
}

func (s side) byKey(lines []int) map[uint64][]int {
	places := make(map[uint64][]int, len(lines))
	for _, i := range lines {
		places[s.at(i).key] = append(places[s.at(i).key], i)
	}
	return places
}

// keptCompany reports whether the same lines lead from n and o to a distinctive one.
func (m *matcher) keptCompany(n, o, step int) bool {
	for range 4 {
		if n, o = m.current.beside(n, step), m.old.beside(o, step); !m.same(n, o) || m.old.tied[o] == barred {
			return false
		}
		if m.current.at(n).distinctive {
			return true
		}
	}
	return false
}

// growAll extends every pair, and the two ends of the file, over the equal
// lines next to them. Downwards comes first, since a header owns what follows.
func (m *matcher) growAll() {
	if !m.foreign {
		m.grow(-1, -1, 1)
	}
	for n, l := range m.links {
		if l.found() && m.current.isFree(n+1) {
			m.grow(n, l.To-1, 1)
		}
	}
	for n, l := range m.links {
		if l.found() && m.current.isFree(n-1) {
			m.grow(n, l.From-1, -1)
		}
	}
	if !m.foreign {
		m.grow(len(m.current.lines), len(m.old.lines), -1)
	}
}

// grow pairs the equal lines that follow n and o in the direction of step: all
// of them if they lead to another pair, and otherwise those that belong with n.
func (m *matcher) grow(n, o, step int) {
	type twins struct{ n, o int }
	var equal []twins
	a, b := m.current.beside(n, step), m.old.beside(o, step)
	for m.current.isFree(a) && m.old.isFree(b) && m.same(a, b) {
		equal = append(equal, twins{a, b})
		a, b = m.current.beside(a, step), m.old.beside(b, step)
	}
	bridges := m.together(a, b)
	lastDistinctive := -1
	for i, next := range equal {
		if m.current.at(next.n).distinctive {
			lastDistinctive = i
		}
	}
	for i, next := range equal {
		if !bridges && !m.belongs(next.n, next.o, n, i <= lastDistinctive) {
			return
		}
		m.pair(next.n, next.o)
		n = next.n
	}
}

// belongs reports whether the equal lines n and o go with the paired line next
// to them, at last. A common line does only within a paragraph, unless a
// distinctive one lies ahead.
func (m *matcher) belongs(n, o, last int, distinctiveAhead bool) bool {
	s := m.current.at(n)
	switch {
	case s.closer:
		return m.together(m.current.opener(n), m.old.opener(o))
	case !m.current.has(last):
		return distinctiveAhead
	case n < last && s.indent > m.current.at(last).indent && !m.current.at(last).closer:
		return false // the end of a block whose header is still to be paired
	case distinctiveAhead:
		return true
	}
	return (n == last+1 || n == last-1) && (n < last || len(m.current.body(n, 1)) == 0)
}

// pairClosers gives each line that ends a block the fate of that block's header.
func (m *matcher) pairClosers() {
	closerOf := map[int]int{}
	for _, o := range m.old.freeLines() {
		if m.old.at(o).closer {
			closerOf[m.old.opener(o)] = o
		}
	}
	for _, n := range m.current.freeLines() {
		if !m.current.at(n).closer {
			continue
		}
		if opener := m.current.opener(n); opener >= 0 && m.links[opener].found() {
			if o, ok := closerOf[m.links[opener].From-1]; ok && m.old.isFree(o) {
				m.pair(n, o)
			}
		}
	}
}

// pairBlanks lets blank lines follow the line above them, or else the one below.
func (m *matcher) pairBlanks() {
	try := func(n, o int) {
		if m.current.isFree(n) && m.old.isFree(o) && m.current.at(n).blank() && m.old.at(o).blank() {
			m.pair(n, o)
		}
	}
	if !m.foreign {
		try(0, 0)
	}
	for n := range m.links {
		if l := m.links[n]; l.found() {
			try(n+1, l.To)
		}
	}
	for n := len(m.links) - 1; n > 0; n-- {
		if l := m.links[n]; l.found() {
			try(n-1, l.From-2)
		}
	}
}
