package lineage

import (
	"slices"
	"strings"
)

// A pair is made if the likeness of its lines and the evidence of their
// surroundings add up to enough.
const (
	enough = 0.85

	neighbourWeight = 0.16 // for the line above, and again for the one below
	parentWeight    = 0.08
	bodyWeight      = 0.5
	foreignCost     = 0.1 // of coming from another file

	markWeight       = 0.2
	commonWordWeight = 0.35
	rarity           = 0.3 // how fast a word's weight falls with its frequency
	containment      = 0.3

	longestBody = 24
)

// A profile is what a line is compared by.
type profile struct {
	line, statement, body *bag
	// inner lists the first lines of the block that the line heads.
	inner []int
	// keyword is the first word of a line that heads a block.
	keyword token
}

func (s *search) profile(of side, known map[int]*profile, i int) *profile {
	if p := known[i]; p != nil {
		return p
	}
	p := &profile{line: s.vocabulary.bag(of.outline, i)}
	end := of.statementEnd(i)
	if p.statement = p.line; end > i {
		p.statement = s.vocabulary.bag(of.outline, interval(i, end)...)
	}
	p.inner = slices.DeleteFunc(of.body(i, longestBody), func(j int) bool { return j <= end })
	p.body = s.vocabulary.bag(of.outline, p.inner...)
	for t := range tokens(strings.TrimPrefix(strings.TrimLeft(of.at(i).text, "} "), "else ")) {
		if t.isWord() && len(p.inner) > 0 {
			p.keyword = t
		}
		break
	}
	known[i] = p
	return p
}

// judge scores the claim that line n comes from line o.
func (s *search) judge(n, o int) candidate {
	c := candidate{n: n, o: o}
	a, b := s.profile(s.current, s.newBags, n), s.profile(s.old, s.oldBags, o)
	likeness := max(a.line.likeness(b.line), a.statement.likeness(b.statement))
	words := min(a.statement.words, b.statement.words)
	distinctive := s.current.at(n).distinctive && s.old.at(o).distinctive
	lastNew, lastOld := n, o
	if s.same(n, o) {
		likeness = 1
	} else if c.rewrap = s.rewrapAt(n, o); c.rewrap != nil {
		lines := c.rewrap.current.lines()
		lastNew, lastOld = lines[len(lines)-1], o+len(c.rewrap.old.pieces)-1
		likeness, words = 1, s.vocabulary.bag(s.current.outline, lines...).words
		distinctive = slices.ContainsFunc(lines, func(n int) bool { return s.current.at(n).distinctive })
	} else {
		likeness *= 0.95
	}
	if c.rewrap == nil && (s.current.at(n).closer || s.old.at(o).closer) {
		return c
	}
	if a.keyword != 0 && a.keyword == b.keyword {
		likeness = max(likeness, 0.3)
	}
	if likeness < 0.25 {
		return c
	}
	around := s.beside(n, o, -1) + s.beside(lastNew, lastOld, 1)
	c.score = likeness*substance(words, distinctive, around) + neighbourWeight*around + bodyWeight*s.sameBody(a, b)
	if s.together(s.current.parent(n), s.old.parent(o)) {
		c.score += parentWeight
	}
	if s.foreign {
		c.score -= foreignCost
	}
	return c
}

// substance is the share of a likeness that counts: two short lines may well
// be alike by chance, unless they stand in the very same place.
func substance(words int, distinctive bool, around float64) float64 {
	switch {
	case around == 2:
		return 1
	case !distinctive:
		return 0.55
	}
	return min(1, 0.58+0.07*float64(words))
}

// beside is 1 if the lines next to n and o, in the direction of step, are a
// pair, and a half if the nearest paired lines are.
func (s *search) beside(n, o, step int) float64 {
	nextNew, nextOld := s.current.beside(n, step), s.old.beside(o, step)
	if s.together(nextNew, nextOld) {
		return 1
	}
	if boundNew, _, ok := s.bound(n, step); ok {
		for range margin {
			if s.together(boundNew, nextOld) {
				return 0.5
			}
			if !s.old.isFree(nextOld) {
				break
			}
			nextOld = s.old.beside(nextOld, step)
		}
	}
	return 0
}

// bound returns the nearest pair, or end of the file, from n in the direction of step.
func (m *matcher) bound(n, step int) (boundNew, boundOld int, ok bool) {
	for range margin {
		switch n = m.current.beside(n, step); {
		case n < 0:
			return n, -1, !m.foreign
		case n >= len(m.links):
			return n, len(m.old.lines), !m.foreign
		case m.links[n].found() && step < 0:
			return n, m.links[n].To - 1, true
		case m.links[n].found():
			return n, m.links[n].From - 1, true
		}
	}
	return 0, 0, false
}

// sameBody says, from 0 to 1, how far two lines head the same block: by the
// lines in it that are paired already, or else by its words.
func (s *search) sameBody(a, b *profile) float64 {
	if len(a.inner) == 0 || len(b.inner) == 0 {
		return 0
	}
	paired := 0
	for _, n := range a.inner {
		if o := s.current.tied[n]; b.inner[0] <= o && o <= b.inner[len(b.inner)-1] {
			paired++
		}
	}
	byLines := float64(paired) * (0.5/float64(len(a.inner)) + 0.5/float64(len(b.inner)))
	byWords := a.body.likeness(b.body) * min(1, 0.2+0.1*float64(min(a.body.words, b.body.words)))
	return max(min(1, byLines), byWords*byWords)
}
