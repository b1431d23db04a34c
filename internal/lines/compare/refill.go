package compare

import (
	"cmp"
	"slices"
	"strings"
)

// pairRefilled links what is left of a paragraph that was edited and filled
// anew, so that its lines break in other places.
func (s *search) pairRefilled() {
	for _, n := range s.current.freeLines() {
		s.pairBeside(n, n-1)
	}
	for _, n := range slices.Backward(s.current.freeLines()) {
		s.pairBeside(n, n+1)
	}
}

// pairBeside looks for the words of n, in their order, around the old lines
// that its changed neighbour comes from.
func (s *search) pairBeside(n, neighbour int) {
	const heldShare = 0.6
	if !s.current.has(neighbour) || !s.links[neighbour].Edited && !s.links[neighbour].Reformatted {
		return
	}
	p := s.ofNew.of(n)
	if !s.current.at(n).distinctive || p.isHeader() { // headers are much alike, and go by their bodies
		return
	}
	line, olds := p.line, s.unsettledAround(s.links[neighbour], n)
	if len(olds) == 0 || s.heldInOrder(n, neighbour, olds) < heldShare || s.unclaimed(n, olds) < heldShare*line.weight {
		return
	}
	shared := func(o int) float64 { return line.shared(s.ofOld.of(o).line) }
	s.tie(n, slices.MaxFunc(olds, func(a, b int) int { return cmp.Compare(shared(a), shared(b)) }), Link{Edited: true})
}

// refillReach is how many lines away the words of a refilled line are looked for.
const refillReach = 2

// unsettledAround returns the old lines around those of l that are free, or went near n.
func (s *search) unsettledAround(l Link, n int) []int {
	return slices.DeleteFunc(interval(l.From-1-refillReach, l.To-1+refillReach), func(o int) bool {
		return !s.old.isFree(o) && (!s.old.has(o) || s.old.tied[o] == barred || max(s.old.tied[o]-n, n-s.old.tied[o]) > 2*refillReach)
	})
}

// heldInOrder returns the share of the phrases of n that olds have, read as one
// line. The phrase that joins n to its neighbour is one of them.
func (s *search) heldInOrder(n, neighbour int, olds []int) float64 {
	var texts []string
	for _, o := range olds {
		texts = append(texts, s.old.at(o).text)
	}
	first, second := s.current.at(min(n, neighbour)).text, s.current.at(max(n, neighbour)).text
	had, all := phrases(strings.Join(texts, " ")), phrases(first+" "+second)
	if own := min(len(all), s.ofNew.of(n).line.words); n < neighbour {
		all = all[min(1, own):min(len(all), own+1)]
	} else {
		all = all[len(all)-own:]
	}
	missing := slices.DeleteFunc(slices.Clone(all), func(ph phrase) bool { return slices.Contains(had, ph) })
	return float64(len(all)-len(missing)) / float64(max(1, len(all)))
}

// unclaimed returns the weight that n shares with olds, beyond what the other
// lines that come from there account for.
func (s *search) unclaimed(n int, olds []int) float64 {
	others := slices.DeleteFunc(interval(n-2*refillReach, n+2*refillReach), func(i int) bool {
		return !s.current.has(i) || s.links[i].To <= olds[0] || s.links[i].From-1 > olds[len(olds)-1]
	})
	words := s.ofNew.vocabulary
	old := words.bag(s.old.outline, olds...)
	return words.bag(s.current.outline, append(others, n)...).shared(old) - words.bag(s.current.outline, others...).shared(old)
}
