package story

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/record/message"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// OfLines tells which few commits shaped some lines of f. Each has its steps in trails.
func (t *Teller) OfLines(ctx context.Context, f *compare.File, lines []int, trails []trace.Trail) (Story, error) {
	const few = 3
	var s shape
	if err := t.addFile(ctx, &s, f, lines, trails); err != nil {
		return Story{}, err
	}
	picks, err := t.best(ctx, s, few)
	if err != nil {
		return Story{}, err
	}
	reverts, err := t.addRevertsAmong(ctx, s.reverts, f, lines[0], lines[len(lines)-1])
	if err != nil {
		return Story{}, err
	}
	commits, err := t.Quote(ctx, append(picks, reverts...), Medium)
	return Story{Commits: commits, Caveat: s.caveat}, err
}

// A shape says how much of some code each commit accounts for.
type shape struct {
	shares  map[string]float64
	roles   map[string]Role
	reverts []Pick
	caveat  string
}

// addFile counts a line for the commit that explains it, and by half for its
// origin if that is another. A share counts by its root, so that a short fix
// stands a chance beside the commit that wrote the rest.
func (t *Teller) addFile(ctx context.Context, s *shape, f *compare.File, lines []int, trails []trace.Trail) error {
	if s.shares == nil {
		s.shares, s.roles = map[string]float64{}, map[string]Role{}
	}
	counts := map[string]float64{}
	total := 0.0
	for i, line := range lines {
		c, err := t.classify(ctx, trails[i].Steps)
		if err != nil {
			return err
		}
		weight := weightOf(f, line)
		total += weight
		for rank, p := range lists.Unique(append([]Pick{c.best()}, c.origin...)) {
			counts[p.ID] += weight / float64(1+rank)
			if s.roles[p.ID] != Added {
				s.roles[p.ID] = p.Role
			}
		}
		s.reverts = lists.Unique(append(s.reverts, c.reverts...))
		s.caveat = cmp.Or(s.caveat, t.caveat(trails[i].Steps))
	}
	delete(counts, "")
	for id, count := range counts {
		s.shares[id] += math.Sqrt(count / total)
	}
	return nil
}

func weightOf(f *compare.File, line int) float64 {
	switch f.Weight(line) {
	case compare.Blank, compare.Common:
		return 0.01
	case compare.Supporting:
		return 0.3
	case compare.Testing:
		return 0.5
	}
	return 1
}

// best returns the few commits that account for most, and say most. Beside
// those, one that accounts for little and gives no reason is left out.
func (t *Teller) best(ctx context.Context, s shape, few int) ([]Pick, error) {
	scores := maps.Clone(s.shares)
	byScore := func(a, b string) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), t.Index.CompareAge(b, a), cmp.Compare(a, b))
	}
	ids := slices.SortedFunc(maps.Keys(scores), byScore)
	ids = ids[:min(len(ids), 5*few)]
	toPick := func(id string) Pick { return Pick{id, s.roles[id]} }
	commits, err := t.Quote(ctx, lists.Map(ids, toPick), Short)
	if err != nil {
		return nil, err
	}
	for _, c := range commits {
		scores[c.ID] *= worth(c)
	}
	slices.SortFunc(ids, byScore)
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return scores[id] < scores[ids[0]]/8 })
	return lists.Map(ids[:min(len(ids), few)], toPick), nil
}

// worth says how much a reader learns from a commit.
func worth(c Commit) float64 {
	worth := 1.0
	switch {
	case message.GivesReason(c.Quote):
		worth = 2.5
	case c.Quote != "" || len(c.Links) > 0:
		worth = 1.5
	case message.IsVague(c.Subject):
		worth = 0.4
	}
	if message.IsRoutine(c.Subject) {
		worth /= 2.5
	}
	return worth
}
