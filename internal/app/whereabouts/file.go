package whereabouts

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/review"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// FileDecision is documented as why.FileDecision.
type FileDecision struct {
	decision.Decision
	Lines, Altered []int
	DisturbedAt    int
}

// InFile returns the decisions in force about a file. Content, unless nil, stands in for it.
func InFile(ctx context.Context, r *session.Repo, typed string, content []byte) ([]FileDecision, error) {
	owner, paths, err := r.Owner(ctx, []string{typed})
	if err != nil {
		return nil, err
	}
	return session.With(ctx, owner, func(s *session.Session) ([]FileDecision, error) {
		path, err := s.Path(paths[0])
		if err != nil {
			return nil, err
		}
		options := snapshot.Options{Need: index.AllLines}
		if content != nil {
			options.Unsaved = map[string][]byte{path: content}
		}
		return snapshot.Read(ctx, s, options, func(snap *snapshot.Snapshot) ([]FileDecision, error) { return inFile(ctx, snap, path) })
	})
}

func inFile(ctx context.Context, s *snapshot.Snapshot, path string) ([]FileDecision, error) {
	s.WarnOfDamage()
	refs, err := s.About(ctx, path)
	if err != nil {
		return nil, err
	}
	about, err := s.PresentAll(ctx, s.Entries(s.InForce(refs)))
	if err != nil {
		return nil, err
	}
	_, lines, err := linesIn(ctx, s, path)
	if err != nil {
		return nil, err
	}
	disturbed, err := disturbedAround(ctx, s, path)
	if err != nil {
		return nil, err
	}
	all := lists.Map(disturbed, func(f review.Finding) FileDecision { return disturbedIn(f, path, lines[f.ID]) })
	all = lists.Filter(all, func(d FileDecision) bool { return d.DisturbedAt > 0 })
	for _, d := range about {
		all = append(all, FileDecision{Decision: d, Lines: lines[d.ID]})
	}
	all = lists.UniqueBy(all, func(d FileDecision) string { return d.ID })
	slices.SortStableFunc(all, func(a, b FileDecision) int { return cmp.Compare(a.firstLine(), b.firstLine()) })
	return all, nil
}

// linesIn reads a file, and returns with it the lines that each decision covers, by id and in order.
func linesIn(ctx context.Context, s *snapshot.Snapshot, path string) (*compare.File, map[string][]int, error) {
	file, err := s.File(path)
	if err != nil {
		return nil, nil, err
	}
	hits, err := s.Cover(ctx, path, file.Lines)
	lines := map[string][]int{}
	for _, line := range slices.Sorted(maps.Keys(hits)) {
		for _, h := range hits[line] {
			lines[h.Entry.ID] = append(lines[h.Entry.ID], line)
		}
	}
	return file, lines, err
}

// disturbedAround also asks under the name that the file had before an uncommitted rename.
func disturbedAround(ctx context.Context, s *snapshot.Snapshot, path string) ([]review.Finding, error) {
	if s.Index.Empty() {
		return nil, nil
	}
	change, err := s.Lines().Uncommitted(ctx, path)
	if err != nil || change == nil {
		return nil, err
	}
	return review.DisturbedCommitted(ctx, s, lists.Unique([]string{path, change.Old.Path}))
}

// LinesOf returns, by path, the lines that a decision has in the work tree, and those that
// an uncommitted change has put in their place. A path may have none.
func LinesOf(ctx context.Context, s *snapshot.Snapshot, e *index.Entry) (map[string][]int, error) {
	ids, err := idsByPath(ctx, s, []*index.Entry{e})
	if err != nil {
		return nil, err
	}
	lines := map[string][]int{}
	for path := range ids {
		_, covered, err := linesIn(ctx, s, path)
		if err != nil {
			return nil, err
		}
		disturbed, err := disturbedAround(ctx, s, path)
		if err != nil {
			return nil, err
		}
		lines[path] = covered[e.ID]
		for _, f := range lists.Filter(disturbed, func(f review.Finding) bool { return f.ID == e.ID }) {
			lines[path] = append(lines[path], f.Lines[path]...)
		}
	}
	return lines, nil
}

func disturbedIn(f review.Finding, path string, lines []int) FileDecision {
	d := FileDecision{Decision: f.Decision, Lines: lines, Altered: slices.Compact(slices.Sorted(slices.Values(f.Lines[path])))}
	for _, p := range f.Places {
		if p.Path == path {
			d.DisturbedAt = max(p.Line, 1)
		}
	}
	return d
}

// firstLine puts a decision without lines last.
func (d FileDecision) firstLine() int {
	if len(d.Lines) > 0 {
		return d.Lines[0]
	}
	return cmp.Or(d.DisturbedAt, math.MaxInt)
}
