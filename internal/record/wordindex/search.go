package wordindex

import (
	"cmp"
	"math"
	"slices"

	"github.com/gitwhy/git-why/internal/record/rank"
)

// Hit is a commit that matches.
type Hit struct {
	ID string
	// Score is higher for a better match.
	Score float64
}

// Results are the best hits, in their order.
type Results struct {
	Hits []Hit
	// Rarity says of each term how much it tells.
	Rarity map[string]float64
}

// The parameters of BM25F. Those of the fields are in [Index.Search].
const (
	saturation = 1.2
	// joinedWorth is what a pair of words adds to what each of them counts.
	joinedWorth  = 0.3
	synonymWorth = 0.5
	// changesSpread is how far a commit that has a term only in its changes makes
	// that less rare. Code is full of words that tell much in a message.
	changesSpread = 0.15
)

// Search ranks the commits that wanted accepts by BM25F, and returns at most n.
func (ix *Index) Search(terms []rank.Term, n int, wanted func(id string) bool) Results {
	subject, body := field{weight: 3, damping: 0.5}, field{weight: 1, damping: 0.5}
	paths, lines := field{weight: 0.7, damping: 0.8}, field{weight: 0.25, damping: 0.8}
	messages, changes := ix.scaleOf(inMessages, subject, body), ix.scaleOf(inChanges, paths, lines)
	results := Results{Rarity: map[string]float64{}}
	scores := make([]float32, ix.state.messages)
	t := tally{counts: make([]float32, len(scores))}
	for _, term := range terms {
		spread := float64(t.add(ix, &messages, term.Text, 1))
		spread += changesSpread * float64(t.add(ix, &changes, term.Text, 1))
		for _, synonym := range term.Synonyms {
			spread += synonymWorth * float64(t.add(ix, &messages, synonym, synonymWorth))
		}
		rarity := math.Log(1 + (float64(len(scores))-spread+0.5)/(spread+0.5))
		if term.Joined {
			rarity *= joinedWorth
		}
		results.Rarity[term.Text] = rarity
		t.moveTo(scores, float32(rarity))
	}
	results.Hits = ix.best(scores, n, wanted)
	return results
}

// A tally holds what the mentions of one term count in each commit.
type tally struct {
	counts  []float32
	holders []int
}

// add counts the mentions in one family, and returns how many commits had none before.
func (t *tally) add(ix *Index, s *scale, term string, worth float32) int {
	before := len(t.holders)
	ix.eachPosting(s.family, term, func(number int, short, long byte) {
		if 2*number >= len(s.lengths) || number >= len(t.counts) {
			return // only damage does that, which the caller hears of
		}
		if t.counts[number] == 0 {
			t.holders = append(t.holders, number)
		}
		t.counts[number] += worth * (float32(short)*s.short[s.lengths[2*number]] + float32(long)*s.long[s.lengths[2*number+1]])
	})
	return len(t.holders) - before
}

// moveTo adds the tally to scores, and empties it.
func (t *tally) moveTo(scores []float32, rarity float32) {
	for _, number := range t.holders {
		scores[number] += rarity * t.counts[number] / (saturation + t.counts[number])
		t.counts[number] = 0
	}
	t.holders = t.holders[:0]
}

// best sorts only the scores near the top, unless too few of those are wanted.
func (ix *Index) best(scores []float32, n int, wanted func(id string) bool) (hits []Hit) {
	const bands = 10
	if len(scores) == 0 {
		return nil
	}
	top := slices.Max(scores)
	for band := float32(bands); band > 0 && len(hits) < n; band-- {
		above, upTo := top*((band-1)/bands), top*(band/bands)
		var numbers []int
		for number, score := range scores {
			if above < score && score <= upTo {
				numbers = append(numbers, number)
			}
		}
		slices.SortStableFunc(numbers, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
		for _, number := range numbers {
			if id := ix.commit(number); wanted(id) {
				hits = append(hits, Hit{id, float64(scores[number])})
			}
			if len(hits) == n {
				break
			}
		}
	}
	return hits
}
