package trace

import "slices"

// Link ties a line to the lines of an older version that it comes from.
type Link struct {
	// From and To number the old lines from 1. They differ where lines were
	// joined, and are zero for a line that is new.
	From, To int
	// Edited is set if more than white space, wrapping or position changed.
	Edited bool
}

// Match returns a link for each line of current. It sees through white space,
// re-wrapping, moves and small edits. A line that replaced another, or copies
// one that still stands, is new.
func Match(old, current []string) []Link {
	c := compare(old, current)
	links := make([]Link, len(current))
	for i := range links {
		links[i] = c.link(i).Link
	}
	return links
}

// A link is a [Link] that also says how an unedited line changed.
type link struct {
	Link
	moved, reformatted bool
}

func (l link) found() bool { return l.From > 0 }

// change returns what happened to the line, or "" if nothing did.
func (l link) change() Change {
	switch {
	case !l.found():
		return Added
	case l.Edited:
		return Edited
	case l.moved:
		return Moved
	case l.reformatted:
		return Reformatted
	}
	return ""
}

// mostOpen is how many lines may lie near a change for the matcher to take it on.
const mostOpen = 200_000

// A comparison links two versions of a file. It answers for lines far from any
// change at once, and runs the matcher only when asked about another.
type comparison struct {
	old, current []string
	settled      []run
	// equal and matcher are made on first use.
	equal, matcher *matcher
}

func compare(old, current []string) *comparison {
	return &comparison{old: old, current: current, settled: settle(old, current)}
}

// link returns the link of the line with index n.
func (c *comparison) link(n int) link {
	if l := c.settledLink(n); l.found() {
		return l
	}
	return c.match().links[n]
}

// settledLink finds line n only if it is far from any change.
func (c *comparison) settledLink(n int) link {
	at, _ := slices.BinarySearchFunc(c.settled, n, func(r run, n int) int { return r.n + r.length - 1 - n })
	if at == len(c.settled) || n < c.settled[at].n {
		return link{}
	}
	from := c.settled[at].o + n - c.settled[at].n + 1
	return link{Link: Link{From: from, To: from}}
}

// equalLink finds line n only if it is among equal lines, which is much less work.
func (c *comparison) equalLink(n int) link {
	if c.equal == nil {
		c.equal = c.run(func(m *matcher) {
			m.pairEqual(m.old.freeLines(), m.current.freeLines())
			m.pairBlanks()
		})
	}
	return c.equal.links[n]
}

func (c *comparison) match() *matcher {
	if c.matcher == nil {
		c.matcher = c.run((*matcher).solve)
	}
	return c.matcher
}

func (c *comparison) run(solve func(*matcher)) *matcher {
	m := newMatcher(c.old, c.current)
	open := max(len(c.old), len(c.current))
	for _, r := range c.settled {
		open -= r.length
		for i := range r.length {
			m.tie(r.n+i, r.o+i, link{})
		}
	}
	if m.gaveUp = open > mostOpen; !m.gaveUp {
		solve(m)
	}
	m.markMoves()
	return m
}
