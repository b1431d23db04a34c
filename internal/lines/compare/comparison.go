package compare

import "slices"

// mostOpen is how many lines may lie near a change for the matcher to take it on.
const mostOpen = 200_000

// A Comparison links two versions of a file. It answers for lines far from any
// change at once, and runs the matcher only when asked about another.
type Comparison struct {
	Old, New  *File
	unchanged []run
	// These are made on first use.
	equal, matcher *matcher
	targets        map[int][]int
	differences    map[string]int
}

// Files compares two versions of a file.
func Files(old, current *File) *Comparison {
	return &Comparison{Old: old, New: current, unchanged: unchangedRuns(old.Lines, current.Lines)}
}

// Link returns where a new line comes from.
func (c *Comparison) Link(line int) Link {
	if l := c.FarLink(line); l.Found() {
		return l
	}
	return c.match().links[line-1]
}

// FarLink finds a new line only if it is far from any change, which costs nothing.
func (c *Comparison) FarLink(line int) Link {
	n := line - 1
	at, _ := slices.BinarySearchFunc(c.unchanged, n, func(r run, n int) int { return r.n + r.length - 1 - n })
	if at == len(c.unchanged) || n < c.unchanged[at].n {
		return Link{}
	}
	from := c.unchanged[at].o + line - c.unchanged[at].n
	return Link{From: from, To: from}
}

// EqualLink finds a new line only if it is among equal lines, which costs little.
func (c *Comparison) EqualLink(line int) Link {
	if c.equal == nil {
		c.equal = c.run(func(m *matcher) {
			m.pairEqual(m.old.freeLines(), m.current.freeLines())
			m.pairBlanks()
		})
	}
	return c.equal.links[line-1]
}

// Targets returns the new lines that come from an old one, in order.
func (c *Comparison) Targets(line int) []int {
	o := line - 1
	at, _ := slices.BinarySearchFunc(c.unchanged, o, func(r run, o int) int { return r.o + r.length - 1 - o })
	if at < len(c.unchanged) && o >= c.unchanged[at].o {
		return []int{c.unchanged[at].n + line - c.unchanged[at].o}
	}
	if c.targets == nil {
		c.targets = map[int][]int{}
		for n, l := range c.match().links {
			for from := l.From; l.Found() && from <= l.To && !c.FarLink(n+1).Found(); from++ {
				c.targets[from] = append(c.targets[from], n+1)
			}
		}
	}
	return c.targets[line]
}

// Moves returns the [Comparison.Targets] of some old lines, by their numbers.
func (c *Comparison) Moves(lines []int) map[int][]Move {
	moves := make(map[int][]Move, len(lines))
	for _, line := range lines {
		for _, target := range c.Targets(line) {
			moves[line] = append(moves[line], Move{c.Old, c.New, target, c.Link(target)})
		}
	}
	return moves
}

// InPlaceOf returns the new lines that stand where an old one stood which is
// gone. If there are none, last is first-1.
func (c *Comparison) InPlaceOf(line int) (first, last int) {
	const most = 40
	first = 1
	for above := line - 1; above > 0; above-- {
		if targets := c.Targets(above); len(targets) > 0 && !c.Link(targets[0]).Edited && !c.Link(targets[0]).Moved && c.Old.Weight(above) > Common {
			first = targets[len(targets)-1] + 1
			break
		}
	}
	isChanged := func(n int) bool { return !c.Link(n).Found() || c.Link(n).Edited }
	for first <= len(c.New.Lines) && !isChanged(first) && c.Link(first).From < line {
		first++
	}
	last = first - 1
	for n := first; n <= min(len(c.New.Lines), first+most) && (isChanged(n) || c.New.Weight(n) <= Common); n++ {
		if isChanged(n) {
			last = n
		}
	}
	return first, last
}

// Incomplete reports whether a line that was not found may be there all the same.
func (c *Comparison) Incomplete() bool {
	return c.Old.Opaque || c.New.Opaque || c.matcher != nil && c.matcher.gaveUp
}

func (c *Comparison) match() *matcher {
	if c.matcher == nil {
		c.matcher = c.run((*matcher).solve)
	}
	return c.matcher
}

func (c *Comparison) run(solve func(*matcher)) *matcher {
	m := newMatcher(c.Old.Lines, c.New.Lines)
	open := max(len(c.Old.Lines), len(c.New.Lines))
	for _, r := range c.unchanged {
		open -= r.length
		for i := range r.length {
			m.tie(r.n+i, r.o+i, Link{})
		}
	}
	m.gaveUp = open > mostOpen
	if !m.gaveUp {
		solve(m)
	}
	c.untieTests(m)
	m.markMoves()
	return m
}

// untieTests takes back the pairs of code with the tests at the end of its file.
func (c *Comparison) untieTests(m *matcher) {
	code := c.Old.productLines()
	if code == len(c.Old.Lines) {
		return
	}
	for n := c.New.productLines(); n < len(m.links); n++ {
		if l := m.links[n]; l.Found() && l.To < code {
			m.links[n] = Link{}
			m.current.tied[n] = free
			m.old.tied[l.From-1] = free
		}
	}
}
