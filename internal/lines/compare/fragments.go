package compare

// pairFragments links what is left of a statement that was re-wrapped and
// edited at once: each line to the old one that held most of its words.
func (s *search) pairFragments() {
	const heldShare = 0.7
	for _, n := range s.current.freeLines() {
		head := s.current.statementStart(n)
		if head == n || !s.links[head].Found() || !s.current.at(n).distinctive {
			continue
		}
		fragment, first := s.ofNew.of(n).line, s.links[head].From-1
		best, bestShare := nowhere, heldShare
		for _, o := range interval(first, s.old.statementEnd(first)) {
			if share := fragment.shared(s.ofOld.of(o).line) / fragment.weight; share > bestShare && s.hasRoom(o, n) {
				best, bestShare = o, share
			}
		}
		if best != nowhere {
			s.tie(n, best, Link{Edited: true})
		}
	}
}

// hasRoom reports whether old line o held the words of n besides those of its partner.
func (s *search) hasRoom(o, n int) bool {
	partner := s.old.tied[o]
	if partner < 0 {
		return partner == free
	}
	old := s.ofOld.of(o).line
	both := s.ofNew.vocabulary.bag(s.current.outline, partner, n)
	return both.shared(old)-s.ofNew.of(partner).line.shared(old) > s.ofNew.of(n).line.weight/2
}
