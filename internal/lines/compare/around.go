package compare

// The methods of this file weigh, from 0 to 1, how far two lines have the same surroundings.

// sides returns the evidence from above the first lines, and from below the last.
func (s *search) sides(first, last twins, distinctive bool) (above, below float64) {
	a, b := s.ofNew.of(first.n), s.ofOld.of(first.o)
	above = max(s.beside(first.n, first.o, -1, distinctive), s.point(a.previous, b.previous))
	below = max(s.beside(last.n, last.o, 1, distinctive), s.point(a.next, b.next))
	if a.parent < 0 || !s.together(a.parent, b.parent) {
		return above, below
	}
	if a.previous == nowhere && b.previous == nowhere {
		above = 1
	}
	// To end the same block counts only if the rest of it was not all replaced.
	if a.next == nowhere && b.next == nowhere {
		if paired, _ := s.sameBody(s.ofNew.of(a.parent), s.ofOld.of(b.parent)); paired > 0 || b.previous == nowhere {
			below = 1
		}
	}
	return above, below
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
			return n, -1, !m.old.crossFile
		case n >= len(m.links):
			return n, len(m.old.lines), !m.old.crossFile
		case m.links[n].Found() && step < 0:
			return n, m.links[n].To - 1, true
		case m.links[n].Found():
			return n, m.links[n].From - 1, true
		}
	}
	return 0, 0, false
}
