package lineage

import "slices"

// A pair is made if the likeness of its lines and the evidence of their
// surroundings add up to enough.
const (
	enough        = 0.85
	leastLikeness = 0.25

	neighbourWeight = 0.16 // for what is above, and again for what is below
	parentWeight    = 0.08
	bodyWeight      = 0.42
	strayCost       = 0.2 // in rank, of having left a block that lives on
	softNeighbour   = 0.8
	looseNeighbour  = 0.4
	foreignCost     = 0.1 // of coming from another file

	editedShare     = 0.95 // keeps an edited line behind an equal one
	keywordLikeness = 0.5  // of two headers that begin with the same word
	openingLikeness = 0.95

	inPlaceSubstance = 1.05
	commonSubstance  = 0.62
	baseSubstance    = 0.58
	wordSubstance    = 0.07

	markWeight       = 0.2
	commonWordWeight = 0.35
	rarity           = 0.2 // how fast a word's weight falls with its frequency
	containment      = 0.3
)

// judge scores the claim that line n comes from line o.
func (s *search) judge(n, o int) candidate {
	c := candidate{n: n, o: o}
	a, b := s.ofNew.of(n), s.ofOld.of(o)
	likeness, words := 1.0, min(a.statement.words, b.statement.words)
	distinctive := s.current.at(n).distinctive && s.old.at(o).distinctive
	lastNew, lastOld := n, o
	if w := s.rewrapAt(n, o); w != nil {
		lines := w.current.lines()
		c.rewrapped, lastNew, lastOld = true, n+len(lines)-1, o+len(w.old.pieces)-1
		words = s.ofNew.vocabulary.bag(s.current.outline, lines...).words
		distinctive = slices.ContainsFunc(lines, func(n int) bool { return s.current.at(n).distinctive })
	} else if s.current.at(n).closer || s.old.at(o).closer {
		return c
	} else if !s.same(n, o) {
		likeness = a.likeness(b)
	}
	if likeness < leastLikeness && !a.isSameKind(b) {
		return c
	}
	paired, body := s.sameBody(a, b)
	if !c.rewrapped && a.replaces(b, body) {
		return c
	}
	if a.isSameKind(b) {
		likeness = max(likeness, keywordLikeness*body)
	}
	block := s.sameBlock(a.parent, b.parent)
	above := max(s.beside(n, o, -1, distinctive), s.point(a.previous, b.previous))
	below := max(s.beside(lastNew, lastOld, 1, distinctive), s.point(a.next, b.next))
	if block == 1 && a.previous == nowhere && b.previous == nowhere && a.parent >= 0 {
		above = 1
	}
	if !distinctive && max(above, below) < 1 && paired == 0 {
		return c // a common line goes only with its block
	}
	c.score = likeness*substance(words, distinctive, above+below) +
		neighbourWeight*(above+below) + parentWeight*block + bodyWeight*body
	if s.foreign {
		c.score -= foreignCost
	}
	if c.rank = c.score; block == 0 && b.parent >= 0 && s.old.tied[b.parent] >= 0 {
		c.rank -= strayCost
	}
	return c
}

// substance is the share of a likeness that counts: two short lines may well
// be alike by chance, unless they stand in the very same place.
func substance(words int, distinctive bool, around float64) float64 {
	switch {
	case around == 2:
		return inPlaceSubstance
	case !distinctive:
		return commonSubstance
	}
	return min(1, baseSubstance+wordSubstance*float64(words))
}

// point is 1 if n and o are a pair, and otherwise 0.
func (s *search) point(n, o int) float64 {
	if n != nowhere && o != nowhere && s.together(n, o) {
		return 1
	}
	return 0
}

// sameBlock is 1 if the headers n and o are a pair, and a half if a block was
// only put around the line, or taken away.
func (s *search) sameBlock(n, o int) float64 {
	switch {
	case s.together(n, o):
		return 1
	case n >= 0 && s.together(s.ofNew.of(n).parent, o), o >= 0 && s.together(n, s.ofOld.of(o).parent):
		return 0.5
	}
	return 0
}

// beside says, from 0 to 1, how far n and o have the same surroundings in the
// direction of step. For a common line the end of a block is only worth a
// half: every body has one.
func (s *search) beside(n, o, step int, distinctive bool) float64 {
	nextNew, nextOld := s.current.beside(n, step), s.old.beside(o, step)
	if s.together(nextNew, nextOld) {
		if !distinctive && step > 0 && (!s.current.has(nextNew) || s.current.at(nextNew).indent < s.current.at(n).indent) {
			return 0.5
		}
		return 1
	}
	evidence := s.nearby(n, o, step)
	if s.current.isFree(nextNew) && s.old.isFree(nextOld) && s.current.at(nextNew).distinctive {
		likeness := s.ofNew.of(nextNew).line.likeness(s.ofOld.of(nextOld).line)
		evidence = max(evidence, softNeighbour*likeness*likeness)
	}
	return evidence
}

// nearby is a half if the pair nearest to n is the one nearest to o, and a
// little less if it, or the next, is at least close to o.
func (s *search) nearby(n, o, step int) float64 {
	nearest := o + step
	for s.old.isFree(nearest) && (nearest-o)*step < 2*margin {
		nearest += step
	}
	for tries := range 3 {
		boundNew, boundOld, ok := s.bound(n, step)
		switch distance := (boundOld - o) * step; {
		case !ok:
			return 0
		case tries == 0 && s.together(boundNew, nearest):
			return 0.5
		case 0 < distance && distance <= margin && s.current.has(boundNew):
			return looseNeighbour
		}
		n = boundNew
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
// lines in it that are paired already, which it counts, or else by its words.
func (s *search) sameBody(a, b *profile) (paired int, share float64) {
	if len(a.inner) == 0 || len(b.inner) == 0 {
		return 0, 0
	}
	var kept float64
	for _, n := range a.inner {
		if o := s.current.tied[n]; b.inner[0] <= o && o <= b.inner[len(b.inner)-1] {
			paired, kept = paired+1, kept+s.ofNew.of(n).line.weight
		}
	}
	byLines := kept * (0.5/max(a.body.weight, markWeight) + 0.5/max(b.body.weight, markWeight))
	byWords := a.body.likeness(b.body) * min(1, 0.2+0.1*float64(min(a.body.words, b.body.words)))
	return paired, max(min(1, byLines), byWords*byWords)
}
