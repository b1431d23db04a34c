package explain

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/record/index"
)

// coveredLine is a line with its decisions and its history.
type coveredLine struct {
	number int
	// hits hold the decisions in force first, and among those the latest.
	hits []snapshot.Hit
	trace.Trail
}

// cover finds the decisions of the lines, and the commits that changed them.
func cover(ctx context.Context, s *snapshot.Snapshot, about subject) ([]coveredLine, error) {
	hits, err := s.Cover(ctx, about.Path, about.text)
	if err != nil {
		return nil, err
	}
	trails, err := about.trails()
	if err != nil {
		return nil, err
	}
	covered := make([]coveredLine, len(about.lines))
	for i, line := range about.lines {
		slices.SortStableFunc(hits[line], func(a, b snapshot.Hit) int { return precedence(a) - precedence(b) })
		covered[i] = coveredLine{line, hits[line], trails[i]}
	}
	return covered, nil
}

func precedence(h snapshot.Hit) int {
	switch {
	case !h.InForce:
		return 2
	case !h.Stands():
		return 1
	}
	return 0
}

// presentCovering reports the decisions that cover any of the lines, those in force first.
func presentCovering(ctx context.Context, s *snapshot.Snapshot, covered []coveredLine) ([]decision.Decision, error) {
	var entries []*index.Entry
	seen := map[string]bool{}
	for _, line := range covered {
		for _, h := range line.hits {
			if !seen[h.Entry.ID] {
				seen[h.Entry.ID] = true
				entries = append(entries, h.Entry)
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b *index.Entry) int { return s.Standing(a) - s.Standing(b) })
	return s.PresentAll(ctx, entries)
}

// fatesOf maps ids to fates.
func fatesOf(decisions []decision.Decision) map[string]decision.Fate {
	fates := make(map[string]decision.Fate, len(decisions))
	for _, d := range decisions {
		fates[d.ID] = d.Fate
	}
	return fates
}
