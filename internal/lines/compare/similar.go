package compare

import (
	"cmp"
	"slices"
)

// Bounds on the search for edited lines.
const (
	mostLeftOver  = 20_000 // lines of one side that equal none of the other
	mostRounds    = 12
	mostPostings  = 64 // lines that a word may be on and still lead to them
	mostSuggested = 6  // candidates that one kind of clue may bring
)

// A search looks for the partners of the lines that equality left over.
type search struct {
	*matcher
	ofOld, ofNew profiles
	byKey        map[uint64][]int
	byWord       map[token][]int
	alike        map[int][]int
}

// A candidate is a pair that might be made.
type candidate struct {
	twins
	// score decides whether the pair is made, and rank which of two rivals is.
	score, rank float64
	rewrapped   bool
}

// pairSimilar pairs edited, re-wrapped and repeated lines, in rounds that ask
// less and less. Olds and news are the lines around the change.
func (m *matcher) pairSimilar(olds, news []int) {
	leftOld, leftNew := m.old.freeLines(), m.current.freeLines()
	if len(leftOld) == 0 || len(leftNew) == 0 {
		return
	}
	if m.gaveUp = max(len(leftOld), len(leftNew)) > mostLeftOver; m.gaveUp {
		return
	}
	words := vocabulary{}
	words.learn(m.old.outline, olds)
	words.learn(m.current.outline, news)
	s := &search{
		matcher: m, byKey: m.old.byKey(leftOld), byWord: m.old.byWord(leftOld), alike: map[int][]int{},
		ofOld: profiles{m.old.outline, words, map[int]*profile{}}, ofNew: profiles{m.current.outline, words, map[int]*profile{}},
	}
	s.pairSettings()
	for round := range mostRounds {
		candidates := s.candidates()
		if len(candidates) == 0 {
			break
		}
		// Doubtful pairs wait for what the sure ones of this round will show.
		s.accept(candidates, min(candidates[0].rank, enough+0.5)-0.12*float64(1+round))
		m.pairClosers()
	}
	s.pairSettings()
	s.pairFragments()
	s.pairEnclosed()
	s.pairSplit()
	s.dropBoilerplate(news)
	s.pairRefilled()
}

// candidates returns the pairs that score enough, best first.
func (s *search) candidates() []candidate {
	var found []candidate
	for _, n := range s.current.freeLines() {
		if s.current.at(n).closer && s.current.at(n).text != "}" {
			continue
		}
		for _, o := range s.suggestions(n) {
			if c := s.score(n, o); c.score >= enough {
				found = append(found, c)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.rank, a.rank) })
	return found
}

func (s *search) accept(candidates []candidate, bar float64) {
	for _, c := range candidates {
		if c.rank < bar || !s.current.isFree(c.n) || !s.old.isFree(c.o) {
			continue
		}
		last := c.twins
		if !c.rewrapped {
			s.pair(c.n, c.o)
		} else if w := s.rewrapAt(c.n, c.o); w != nil { // unless a better pair took one of its lines
			s.tieRewrap(w)
			last = w.last()
		} else {
			continue
		}
		s.grow(last.n, last.o, 1)
		s.grow(c.n, c.o, -1)
	}
}

// suggestions returns the free old lines that n may come from: those like it,
// those in its place, and those that held the lines which it now holds.
func (s *search) suggestions(n int) []int {
	olds := slices.Clone(s.linesLike(n))
	for _, step := range []int{-1, 1} {
		if _, o, ok := s.bound(n, step); ok {
			for range mostSuggested {
				if o = s.old.beside(o, -step); s.old.has(o) {
					olds = append(olds, o)
				}
			}
		}
	}
	p := s.ofNew.of(n)
	if p.previous >= 0 && s.links[p.previous].Found() {
		olds = append(olds, s.old.sibling(s.current.tied[p.previous], 1))
	}
	if p.next >= 0 && s.links[p.next].Found() {
		olds = append(olds, s.old.sibling(s.current.tied[p.next], -1))
	}
	for _, inner := range p.inner {
		for o, up := s.current.tied[inner], 0; o >= 0 && up < 3; up++ {
			o = s.old.parent(o)
			olds = append(olds, o)
		}
	}
	slices.Sort(olds)
	return slices.DeleteFunc(slices.Compact(olds), func(o int) bool { return !s.old.isFree(o) })
}

// linesLike returns the old lines that equal n, and those that share most of its rarer words.
func (s *search) linesLike(n int) []int {
	if olds, ok := s.alike[n]; ok {
		return olds
	}
	votes := map[int]float32{}
	var olds []int
	for _, item := range s.ofNew.of(n).line.items {
		if lines := s.byWord[item.token]; len(lines) <= mostPostings {
			for _, o := range lines {
				if votes[o] == 0 {
					olds = append(olds, o)
				}
				votes[o] += item.weight
			}
		}
	}
	slices.SortFunc(olds, func(a, b int) int { return cmp.Or(cmp.Compare(votes[b], votes[a]), a-b) })
	equal := s.byKey[s.current.at(n).key]
	s.alike[n] = slices.Concat(olds[:min(len(olds), 2*mostSuggested)], equal[:min(len(equal), mostPostings)])
	return s.alike[n]
}

func (s side) byWord(lines []int) map[token][]int {
	places := map[token][]int{}
	for _, i := range lines {
		for t := range tokens(s.at(i).text) {
			if on := places[t]; t.isWord() && (len(on) == 0 || on[len(on)-1] != i) {
				places[t] = append(on, i)
			}
		}
	}
	return places
}
