// Package rank ranks decisions against a few words, blind to case, accents,
// hyphens and word endings. It keeps no index, and makes one pass over their text.
package rank

import (
	"math"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/searchrules"
)

// Hit is a decision that matches.
type Hit struct {
	// Candidate is its position among the candidates; see [Ranker.Add].
	Candidate int
	// Score is higher for a better match.
	Score float64
}

// Results are the hits of a query, in their given order.
type Results struct {
	Hits []Hit
	// Partial is set if no decision has all of the words and phrases. The hits are then
	// those that have the most, or that have words which begin with them.
	Partial bool

	query query
	// least is the quality that a match must have, for each word.
	least []float64
}

// tally is what one decision offers for each word of the query.
type tally []evidence

// evidence is the best score of a whole word, and of a word's beginning.
type evidence struct{ whole, begun float64 }

// Ranker searches the bodies that it is given, one at a time, and keeps none of them.
type Ranker struct {
	query query
	text  folded
	seen  int
	// found holds the tallies of the candidates one after the other, and next that of the next body.
	found []evidence
	next  tally
	// quoting holds the candidates that have every phrase, if the query has any.
	quoting map[int]bool
}

// NewRanker returns a ranker that looks for the words of text, in about so many bodies.
func NewRanker(text string, bodies int) *Ranker {
	q := parseQuery(text)
	return &Ranker{query: q, found: make([]evidence, 0, bodies*min(q.words, 2)), next: make(tally, q.words), quoting: map[int]bool{}}
}

// Add reports whether body is a candidate. A [Hit] counts the candidates.
func (k *Ranker) Add(body *decision.Body) bool {
	found, missing := false, k.query.phrases
	for f := range fields(body) {
		k.text.set(f.text)
		found = k.query.collect(&k.text, f.weight, k.next) || found
		missing = missing.notIn(&k.text)
	}
	k.seen++
	if found && len(k.query.phrases) > 0 && len(missing) == 0 {
		k.quoting[len(k.found)/k.query.words] = true
	}
	if found {
		k.found = append(k.found, k.next...)
		clear(k.next)
	}
	return found
}

// Results ranks the candidates.
func (k *Ranker) Results() Results {
	r := Results{query: k.query}
	rarity := r.weigh(k.found, k.seen)
	most, n := 1, r.query.words
	for i := 0; i*n < len(k.found); i++ {
		if len(k.quoting) > 0 && !k.quoting[i] {
			continue
		}
		score, matched := r.score(k.found[i*n:][:n], rarity)
		if matched > most {
			most, r.Hits = matched, r.Hits[:0]
		}
		if matched == most {
			r.Hits = append(r.Hits, Hit{Candidate: i, Score: score})
		}
	}
	lacksPhrase := len(k.query.phrases) > 0 && len(k.quoting) == 0
	r.Partial = len(r.Hits) > 0 && (lacksPhrase || most < r.query.words || slices.Contains(r.least, begun))
	return r
}

// collect raises words to what one field offers. A short field says more than a long one.
func (q query) collect(text *folded, weight float64, words tally) (found bool) {
	weight /= 1 + float64(min(len(text.letters), searchrules.LongField))/(2*searchrules.LongField)
	for _, p := range q.parts {
		quality := p.find(text)
		if quality == 0 || p.isPair && quality == begun {
			continue
		}
		found = true
		for i := p.first; i <= p.last; i++ {
			switch w := &words[i]; {
			case quality == begun:
				w.begun = max(w.begun, weight*quality)
			case p.isPair:
				w.whole = max(w.whole, weight*quality*searchrules.PairBonus)
			default:
				w.whole = max(w.whole, weight*quality)
			}
		}
	}
	return found
}

// weigh returns how rare each word is. A word that no decision has may match
// the beginnings of longer ones.
func (r *Results) weigh(found []evidence, total int) []float64 {
	rarity := make([]float64, r.query.words)
	r.least = make([]float64, r.query.words)
	for i := range rarity {
		holders := 0
		for at := i; at < len(found); at += r.query.words {
			if found[at].whole > 0 {
				holders++
			}
		}
		rarity[i], r.least[i] = math.Log(1+float64(total)/float64(max(holders, 1))), inflected
		if holders == 0 {
			r.least[i] = begun
		}
	}
	return rarity
}

func (r *Results) score(t tally, rarity []float64) (score float64, matched int) {
	for i, w := range t {
		best := w.whole
		if r.least[i] == begun {
			best = w.begun
		}
		if best > 0 {
			score, matched = score+best*rarity[i], matched+1
		}
	}
	return score, matched
}
