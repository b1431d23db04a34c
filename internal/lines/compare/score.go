package compare

import "slices"

// A pair is made if the likeness of its lines and the evidence of their
// surroundings add up to enough. docs/tracing.md says what these were tuned on.
const (
	enough        = 0.85
	leastLikeness = 0.25

	neighbourWeight = 0.16 // of what is above, and again of what is below
	parentWeight    = 0.08
	bodyWeight      = 0.42
	crossFileCost   = 0.1 // of coming from another file
	recastCost      = 0.2 // of changing into another kind of line
	strayCost       = 0.2 // in rank alone, of leaving a block that lives on

	// A definition stays itself, also if it hands its body to a new one.
	nameGain      = 0.4 // in rank alone
	signatureGain = 0.5

	softNeighbour  = 0.8 // a neighbour that is alike but not paired yet
	looseNeighbour = 0.4 // a pair that is merely close

	editedShare     = 0.95 // keeps an edited line behind an equal one
	keywordLikeness = 0.5  // of two headers of one kind with the same body
	openingLikeness = 0.95 // of a header and a one-line statement that begins like it

	inPlaceSubstance = 1.05
	commonSubstance  = 0.62
	baseSubstance    = 0.58
	wordSubstance    = 0.07

	markWeight       = 0.2
	commonWordWeight = 0.35
	rarity           = 0.2 // how fast a word's weight falls with its frequency
	containment      = 0.3 // the part of a likeness that forgives added or dropped words
)

// A resemblance is what the text of two lines says, whatever is around them.
type resemblance struct {
	likeness    float64
	words       int
	distinctive bool
	// last is where the text ends, which is on later lines if it was re-wrapped.
	last twins
}

func (s *search) resemblance(n, o int) resemblance {
	isDistinctive := func(n int) bool { return s.current.at(n).distinctive }
	if w := s.rewrapAt(n, o); w != nil {
		lines := w.current.lines()
		words := s.ofNew.vocabulary.bag(s.current.outline, lines...).words
		return resemblance{1, words, slices.ContainsFunc(lines, isDistinctive), w.last()}
	}
	a, b := s.ofNew.of(n), s.ofOld.of(o)
	r := resemblance{1, min(a.statement.words, b.statement.words), isDistinctive(n) && s.old.at(o).distinctive, twins{n, o}}
	if s.current.at(n).closer || s.old.at(o).closer {
		r.likeness = 0 // these follow their headers
	} else if !s.same(n, o) {
		r.likeness = a.likeness(b)
	}
	return r
}

// score weighs the claim that line n comes from line o.
func (s *search) score(n, o int) candidate {
	a, b, r := s.ofNew.of(n), s.ofOld.of(o), s.resemblance(n, o)
	c := candidate{twins: twins{n, o}}
	if c.rewrapped = r.last != c.twins; r.likeness < leastLikeness && !a.isSameKind(b) {
		return c
	}
	paired, body := s.sameBody(a, b)
	above, below := s.sides(c.twins, r.last, r.distinctive)
	leftItsBlock := !r.distinctive && max(above, below) < 1 && paired == 0
	if leftItsBlock || !c.rewrapped && a.replaces(b, body) {
		return c
	}
	if a.isSameKind(b) {
		if a.name == nil && max(above, below) == 1 && slices.EqualFunc(a.inner, b.inner, s.same) {
			body = 1 // however common its lines are
		}
		r.likeness = max(r.likeness, keywordLikeness*body)
	}
	block := s.sameBlock(a.parent, b.parent)
	c.score = r.likeness*r.substance(above+below) + neighbourWeight*(above+below) + parentWeight*block + bodyWeight*body
	if s.old.crossFile {
		c.score -= crossFileCost
	}
	if r.likeness < openingLikeness*editedShare && a.isRecast(b) {
		c.score -= recastCost
	}
	c.rank = c.score + s.precedence(c.twins, r, block)
	return c
}

// precedence is what settles a rivalry, and yet says nothing of a pair alone.
func (s *search) precedence(pair twins, r resemblance, block float64) float64 {
	a, b := s.ofNew.of(pair.n), s.ofOld.of(pair.o)
	switch {
	case block == 0 && b.parent >= 0 && s.old.tied[b.parent] >= 0:
		return -strayCost
	case block < 1 || a.name == nil || !slices.Equal(a.name, b.name) || len(s.byKey[s.old.at(pair.o).key]) > 1:
		return 0
	case r.likeness == 1:
		return nameGain + signatureGain
	}
	return nameGain
}

// substance is the share of a likeness that counts: two short lines may well
// be alike by chance, unless they stand in the very same place.
func (r resemblance) substance(around float64) float64 {
	switch {
	case around == 2:
		return inPlaceSubstance
	case !r.distinctive:
		return commonSubstance
	}
	return min(1, baseSubstance+wordSubstance*float64(r.words))
}
