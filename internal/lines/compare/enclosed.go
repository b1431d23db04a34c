package compare

import "slices"

// pairEnclosed links the lines that likeness misses because so much was put
// around them or taken away: one that was wrapped in a call, or hoisted out of
// its block. Each must be the only one of its kind nearby.
func (s *search) pairEnclosed() {
	if s.old.crossFile {
		return
	}
	rivals := map[int][]int{}
	var olds []int
	for _, n := range s.current.freeLines() {
		if !s.current.at(n).distinctive {
			continue
		}
		found := slices.DeleteFunc(slices.Clone(s.linesLike(n)), func(o int) bool { return !s.old.isFree(o) || !s.encloses(n, o) })
		if found = slices.Compact(slices.Sorted(slices.Values(found))); len(found) == 1 {
			olds = append(olds, found[0])
			rivals[found[0]] = append(rivals[found[0]], n)
		}
	}
	for _, o := range olds {
		if len(rivals[o]) == 1 {
			s.pair(rivals[o][0], o)
		}
	}
}

func (s *search) encloses(n, o int) bool {
	a, b := s.ofNew.of(n), s.ofOld.of(o)
	switch {
	case !s.old.at(o).distinctive || isComment(s.current.at(n).text) != isComment(s.old.at(o).text):
		return false
	case s.same(n, o):
		return s.shareBlock(n, o)
	}
	short, long := a.words, b.words
	if len(short) > len(long) {
		short, long = long, short
	}
	inPlace := s.sameBlock(a.parent, b.parent) > 0 && s.nearby(n, o, -1)+s.nearby(n, o, 1) >= 2*looseNeighbour
	return len(short) >= 2 && isSubsequence(short, long) && (inPlace || len(short) >= 4 && s.shareBlock(n, o))
}

// shareBlock reports whether n stands in a block that o was in, at whichever
// depth. It may also have gone to the top level, if the block that it left lives on.
func (s *search) shareBlock(n, o int) bool {
	parent := s.current.parent(n)
	outermost := o
	for header := s.old.parent(o); header >= 0; header = s.old.parent(header) {
		if parent >= 0 && s.together(parent, header) {
			return true
		}
		outermost = header
	}
	return parent < 0 && outermost != o && s.old.tied[outermost] >= 0
}

func isSubsequence(short, long []token) bool {
	for _, t := range long {
		if len(short) > 0 && short[0] == t {
			short = short[1:]
		}
	}
	return len(short) == 0
}

// pairSplit links the lines that one was split into, as when a table is spread
// out or a part of an expression gets a name. Together they must hold most of it.
func (s *search) pairSplit() {
	const heldShare, widest = 0.7, 8
	parts := map[int][]int{}
	var olds []int
	for _, n := range s.current.freeLines() {
		words := s.ofNew.of(n).words
		isWhole := func(o int) bool {
			old := s.ofOld.of(o).words
			return s.old.isFree(o) && len(words) >= 2 && len(words) < len(old) && isSubsequence(words, old)
		}
		if at := slices.IndexFunc(s.linesLike(n), isWhole); at >= 0 && !s.old.crossFile {
			o := s.linesLike(n)[at]
			olds, parts[o] = append(olds, o), append(parts[o], n)
		}
	}
	for _, o := range olds {
		news, old := parts[o], s.ofOld.of(o).line
		if !s.old.isFree(o) || len(news) < 2 || news[len(news)-1]-news[0] > widest {
			continue
		}
		if s.ofNew.vocabulary.bag(s.current.outline, interval(max(0, news[0]-1), news[len(news)-1])...).shared(old) >= heldShare*old.weight {
			for _, n := range news {
				s.tie(n, o, Link{Edited: true})
			}
		}
	}
}
