// Package rank ranks decisions against a few words, blind to case, accents,
// hyphens and word endings. It keeps no index, and makes one pass over their text.
package rank

import (
	"math"
	"slices"

	"github.com/gitwhy/git-why/decision"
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
	// Partial is set if no decision has all of the words. The hits are then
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
}

// NewRanker returns a ranker that looks for the words of text, in about so many bodies.
func NewRanker(text string, bodies int) *Ranker {
	q := parseQuery(text)
	return &Ranker{query: q, found: make([]evidence, 0, bodies*min(q.words, 2)), next: make(tally, q.words)}
}

// Add reports whether body is a candidate. A [Hit] counts the candidates.
func (k *Ranker) Add(body *decision.Body) bool {
	found := false
	for f := range fields(body) {
		k.text.set(f.text)
		found = k.query.collect(&k.text, f.weight, k.next) || found
	}
	k.seen++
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
		score, matched := r.score(k.found[i*n:][:n], rarity)
		if matched > most {
			most, r.Hits = matched, r.Hits[:0]
		}
		if matched == most {
			r.Hits = append(r.Hits, Hit{Candidate: i, Score: score})
		}
	}
	r.Partial = len(r.Hits) > 0 && (most < r.query.words || slices.Contains(r.least, begun))
	return r
}

// collect raises words to what one field offers. A short field says more than a long one.
func (q query) collect(text *folded, weight float64, words tally) (found bool) {
	const phraseBonus = 1.3
	weight /= 1 + float64(min(len(text.letters), 600))/1200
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
				w.whole = max(w.whole, weight*quality*phraseBonus)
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
