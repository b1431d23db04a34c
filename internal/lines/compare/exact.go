package compare

// pairEqual pairs the lines that are unchanged and have kept their company.
// Olds and news are the lines around the change.
func (m *matcher) pairEqual(olds, news []int) {
	m.seed(olds, news)
	m.growAll()
	m.pairClosers()
}

// seed pairs the lines that say something of their own, stand once on each
// side, and have kept the company of another such line.
func (m *matcher) seed(olds, news []int) {
	inOld, inNew := m.old.byKey(olds), m.current.byKey(news)
	unique := func(n int) bool {
		s := m.current.at(n)
		return s.distinctive && len(inNew[s.key]) == 1 && len(inOld[s.key]) == 1
	}
	for _, n := range news {
		if !unique(n) {
			continue
		}
		if o := inOld[m.current.at(n).key][0]; m.leadTo(unique, n, o, -1) || m.leadTo(unique, n, o, 1) {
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

// leadTo reports whether a few equal lines lead from n and o to one that is wanted.
func (m *matcher) leadTo(wanted func(n int) bool, n, o, step int) bool {
	for range 6 {
		if n, o = m.current.beside(n, step), m.old.beside(o, step); !m.same(n, o) || m.old.tied[o] == barred {
			return false
		}
		if wanted(n) {
			return true
		}
	}
	return false
}

// growAll extends every pair, and the two ends of the file, over the equal
// lines next to them. Downwards comes first, since a header owns what follows.
func (m *matcher) growAll() {
	if !m.old.crossFile {
		m.grow(-1, -1, 1)
	}
	for n, l := range m.links {
		if l.Found() && m.current.isFree(n+1) {
			m.grow(n, l.To-1, 1)
		}
	}
	for n, l := range m.links {
		if l.Found() && m.current.isFree(n-1) {
			m.grow(n, l.From-1, -1)
		}
	}
	if !m.old.crossFile {
		m.grow(len(m.current.lines), len(m.old.lines), -1)
	}
}

// twins are a line of each side.
type twins struct{ n, o int }

// grow pairs the equal lines that follow n and o in the direction of step: all
// of them if they lead to another pair, and otherwise those that belong with n.
func (m *matcher) grow(n, o, step int) {
	var equal []twins
	a, b := m.current.beside(n, step), m.old.beside(o, step)
	for m.current.isFree(a) && m.old.isFree(b) && m.same(a, b) {
		equal = append(equal, twins{a, b})
		a, b = m.current.beside(a, step), m.old.beside(b, step)
	}
	bridges := m.together(a, b)
	sure := m.sureLength(equal, n, a)
	for i, next := range equal {
		if !bridges && !m.belongs(next, n, i < sure) {
			return
		}
		m.pair(next.n, next.o)
		n = next.n
	}
}

// sureLength returns how many of the equal lines between the lines from and
// until are vouched for by a distinctive one. Those of a paragraph that is
// equal only in part are not: "@Test" or "/**" goes with what follows it.
func (m *matcher) sureLength(equal []twins, from, until int) int {
	end := len(equal)
	for ; end > 0 && m.current.adjoin(equal[end-1].n, until); end-- {
		until = equal[end-1].n
	}
	if end == 0 && m.current.adjoin(from, until) {
		end = len(equal) // it is the paragraph that from is in
	}
	for end > 0 && !m.current.at(equal[end-1].n).distinctive {
		end--
	}
	return end
}

// belongs reports whether the equal lines next go with the paired line before them, last.
func (m *matcher) belongs(next twins, last int, vouched bool) bool {
	s := m.current.at(next.n)
	switch {
	case s.closer:
		return m.together(m.current.opener(next.n), m.old.opener(next.o))
	case next.n < last && m.current.has(last) && s.indent > m.current.at(last).indent && !m.current.at(last).closer:
		return false // the end of a block whose header is still to be paired
	}
	return vouched || m.current.adjoin(next.n, last) && !m.current.at(last).closer &&
		(next.n < last || len(m.current.body(next.n, 1)) == 0)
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
		if opener := m.current.opener(n); opener >= 0 && m.links[opener].Found() {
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
	if !m.old.crossFile {
		try(0, 0)
	}
	for n := range m.links {
		if l := m.links[n]; l.Found() {
			try(n+1, l.To)
		}
	}
	for n := len(m.links) - 1; n > 0; n-- {
		if l := m.links[n]; l.Found() {
			try(n-1, l.From-2)
		}
	}
}
