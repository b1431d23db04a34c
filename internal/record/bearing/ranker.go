package bearing

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// A Ranker compares one prompt with each decision in force.
type Ranker struct {
	prompt string
	terms  []term
	byHash map[uint32]int
	// mayHave spares most hashes the look into byHash.
	mayHave [4096]bool

	decisions   int
	totalLength float64
	matches     []match
	found       []occurrence
}

// A match is a decision that has some of the terms. They are found[from:to].
type match struct {
	id       string
	from, to int
	length   float64
	rejects  bool
	score    float64
}

type occurrence struct {
	term   uint16
	tenths byte
}

// NewRanker returns nil if the prompt has no word that could bear on anything.
func NewRanker(prompt string) *Ranker {
	r := &Ranker{prompt: prompt, terms: termsOf(prompt), byHash: map[uint32]int{}}
	if !slices.ContainsFunc(r.terms, term.isSpecific) {
		return nil
	}
	for i, t := range r.terms {
		h := hash(t.text)
		r.byHash[h], r.mayHave[h%uint32(len(r.mayHave))] = i, true
	}
	return r
}

// Add keeps neither of its arguments.
func (r *Ranker) Add(id string, g Gist) {
	r.decisions++
	r.totalLength += g.length()
	from := len(r.found)
	for h, tenths := range g.terms() {
		if !r.mayHave[h%uint32(len(r.mayHave))] {
			continue
		}
		if i, asked := r.byHash[h]; asked {
			r.terms[i].holders++
			r.found = append(r.found, occurrence{uint16(i), tenths})
		}
	}
	if len(r.found) > from {
		r.matches = append(r.matches, match{id: strings.Clone(id), from: from, to: len(r.found), length: g.length(), rejects: g.rejects()})
	}
}

// shortlist returns the best matches by their gists alone.
func (r *Ranker) shortlist() (best []match) {
	const most = 12
	r.weighTerms()
	for _, m := range r.matches {
		m.score = r.score(m)
		at, _ := slices.BinarySearchFunc(best, m, func(a, b match) int { return cmp.Or(cmp.Compare(b.score, a.score), -1) })
		if at < most {
			best = slices.Insert(best[:min(len(best), most-1)], at, m)
		}
	}
	return best
}

func (r *Ranker) weighTerms() {
	const joinedShare, synonymShare = 0.1, 0.4
	for i := range r.terms {
		t := &r.terms[i]
		switch t.weight = r.rarity(t.holders, t.isEveryday); t.kind {
		case joined:
			t.weight *= joinedShare
		case synonym:
			t.weight = min(t.weight, r.terms[t.source].weight) * synonymShare
		case word:
		}
	}
}

// rarity counts some imagined decisions beside the real ones, so that it means
// much the same in a record of three as in one of thousands.
func (r *Ranker) rarity(holders int, isEveryday bool) float64 {
	const imagined = 30
	share, discount := 0.01, 1.0
	if isEveryday {
		share, discount = 0.1, 0.8
	}
	return discount * math.Log(float64(r.decisions+imagined)/(float64(holders)+imagined*share))
}

// score is BM25. A decision that rejects nothing is less often the one to know.
func (r *Ranker) score(m match) (score float64) {
	const saturation, lengthShare, withoutRejection = 1.8, 0.8, 0.7
	// Among decisions of one line each, one with its reasons must not count as long.
	const leastAverage = 300
	average := max(r.totalLength/float64(r.decisions), leastAverage)
	half := saturation * (1 - lengthShare + lengthShare*m.length/average)
	for _, o := range r.found[m.from:m.to] {
		count := float64(o.tenths) / 10
		score += r.terms[o.term].weight * count / (count + half)
	}
	if !m.rejects {
		score *= withoutRejection
	}
	return score
}
