package bearing

import (
	"cmp"
	"math"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/rank"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// A Hit is a decision that the prompt bears on.
type Hit struct {
	ID string
	// Rejection is the position of the rejected option that is most like the prompt.
	Rejection int

	score float64
	// named is how much of an option the prompt's specific words cover, from 0 to 1.
	named float64
	// proposed is set if an option has a rare word that the prompt asks to bring in.
	proposed bool
}

// Hits returns at most three, the best first. It asks for the rejected options of a few decisions.
func (r *Ranker) Hits(rejected func(id string) []decision.Rejection) []Hit {
	const most, leastShare = 3, 0.5
	proposed := proposals(r.prompt)
	hits := lists.Map(r.shortlist(), func(m match) Hit { return r.examine(m, rejected(m.id), proposed) })
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.score, a.score) })
	hits = hits[:min(len(hits), most)]
	if !slices.ContainsFunc(hits, r.isNoChance) {
		return nil
	}
	return lists.Filter(hits, func(h Hit) bool { return h.score >= leastShare*hits[0].score || r.isNoChance(h) })
}

// examine favours a decision in which the prompt's words meet in one option.
func (r *Ranker) examine(m match, rejected []decision.Rejection, proposed []string) Hit {
	const optionBonus = 0.1
	hit := Hit{ID: m.id}
	var best float64
	for i, rejection := range rejected {
		o := r.compare(rejection.Option, proposed)
		if o.shared > best {
			best, hit.Rejection = o.shared, i
		}
		hit.named = max(hit.named, o.specific/max(o.whole, 1))
		hit.proposed = hit.proposed || o.proposed
	}
	hit.score = m.score + optionBonus*best
	return hit
}

// overlap weighs all the words of an option, those that the prompt has too, and
// the specific ones among these.
type overlap struct {
	whole, shared, specific float64
	proposed                bool
}

func (r *Ranker) compare(option string, proposed []string) (o overlap) {
	const rareShare, rareCount = 0.02, 3
	var splitter rank.Splitter
	var words []string
	splitter.Phrases(option, func(text string) { words = lists.AddOnce(words, text) }, func(string) {})
	for _, text := range words {
		i, asked := r.byHash[hash(text)]
		if !asked {
			// How many decisions have it was not counted.
			o.whole += r.rarity(max(1, int(rareShare*float64(r.decisions))), isEveryday(text))
			continue
		}
		t := r.terms[i]
		o.whole += r.rarity(t.holders, t.isEveryday)
		o.shared += t.weight
		if t.isSpecific() {
			o.specific += t.weight
			isRare := float64(t.holders) <= max(rareCount, rareShare*float64(r.decisions))
			o.proposed = o.proposed || isRare && slices.Contains(proposed, text)
		}
	}
	return o
}

// isNoChance reports whether a hit is good enough to speak of.
func (r *Ranker) isNoChance(h Hit) bool {
	const namedBonus = 1.3
	return h.proposed || h.score+namedBonus*h.named >= r.threshold()
}

// threshold rises with the ways to match by chance: with the words of a long
// prompt, and with the decisions of a very large record. It rises most for a prompt
// whose words a large record hardly knows, since that is about something else.
func (r *Ranker) threshold() float64 {
	const (
		base, strangeness, usualStrangeness = 2.4, 9.5, 0.1
		usualWords, large, veryLarge        = 30, 300, 1000
		perGrowth                           = 0.5
	)
	size := float64(r.decisions)
	words := len(lists.Filter(r.terms, func(t term) bool { return t.kind == word }))
	threshold := base * math.Sqrt(max(1, float64(words)/usualWords))
	threshold += perGrowth * math.Log(max(1, size/veryLarge))
	return threshold + strangeness*min(1, size/large)*(1-r.familiarity()-usualStrangeness)
}

// familiarity is near 1 if the prompt has several specific words, all of them usual in the record.
func (r *Ranker) familiarity() float64 {
	const usualShare = 0.03
	sum, count := 0.0, 1.0
	for _, t := range r.terms {
		if t.isSpecific() {
			sum += min(1, float64(t.holders)/float64(r.decisions)/usualShare)
			count++
		}
	}
	return sum / count
}
