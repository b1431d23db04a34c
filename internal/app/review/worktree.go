package review

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// Disturbed returns the decisions in force that the uncommitted changes to some
// files alter. Unlike a review, it also answers for the pending ones.
func Disturbed(ctx context.Context, s *snapshot.Snapshot, paths []string) ([]Finding, error) {
	committed, err := DisturbedCommitted(ctx, s, paths)
	if err != nil {
		return nil, err
	}
	var found []Finding
	for _, it := range slices.Backward(s.Queued) {
		more, err := disturbedPending(ctx, s, it, paths)
		if err != nil {
			return nil, err
		}
		found = append(found, more...)
	}
	return append(found, committed...), nil
}

// DisturbedCommitted is [Disturbed] without the pending decisions. It looks at the rest
// of the work tree only if one of the files has decided lines, which may have moved there.
func DisturbedCommitted(ctx context.Context, s *snapshot.Snapshot, paths []string) ([]Finding, error) {
	if s.Refs.Head == "" {
		return nil, nil
	}
	r := newReviewer(s, change{base: s.Refs.Head})
	changes, err := s.Reader.InWorkTree(r.base, paths)
	if err != nil {
		return nil, err
	}
	places, err := r.placesIn(ctx, changes)
	if err != nil || len(places) == 0 || !s.Lines().Current() {
		return nil, err
	}
	if r.patch, err = s.Lines().Patch(ctx); err != nil {
		return nil, err
	}
	for path := range places {
		if _, changed := r.patch.Change(path); !changed {
			delete(places, path)
		}
	}
	altered, _, err := r.editedAt(ctx, places)
	if err != nil {
		return nil, err
	}
	disturbed, _, err := r.withoutKept(ctx, altered)
	return disturbed, err
}

// disturbedPending reviews what has happened to the files of a decision since it was recorded.
func disturbedPending(ctx context.Context, s *snapshot.Snapshot, it pending.Item, paths []string) ([]Finding, error) {
	entry := s.Index.Entry(it.Record.ID)
	if entry.IsEvent() || !entry.Status(s.Now).InForce() || !it.OnBranch(s.Refs) || !s.Lines().Current() {
		return nil, nil
	}
	for _, claim := range it.Claims {
		if !slices.Contains(paths, claim.Path) {
			continue
		}
		if found, err := disturbedClaim(ctx, s, entry, claim); err != nil || len(found) > 0 {
			return found, err
		}
	}
	return nil, nil
}

func disturbedClaim(ctx context.Context, s *snapshot.Snapshot, entry *index.Entry, claim pending.Claim) ([]Finding, error) {
	recorded, lines, err := claim.Standing(ctx, s.Reader)
	if err != nil || len(lines) == 0 {
		return nil, err
	}
	uncommitted, err := s.Lines().Patch(ctx)
	if err != nil {
		return nil, err
	}
	since := history.Change{Path: claim.Path, OldPath: claim.Path, Old: recorded.ID}
	if _, exists := s.Index.Files.WorkTree(claim.Path); exists {
		since.New = history.InWorkTree
	}
	s.Index.Files.Give(recorded)
	r := newReviewer(s, change{})
	r.patch = s.Index.Files.Patch(append(slices.Clone(uncommitted.Changes), since))
	edits, err := r.editsOfLines(entry, recorded, lines)
	if err != nil {
		return nil, err
	}
	disturbed, _, err := r.edited(ctx, edits)
	return disturbed, err
}

// editsOfLines returns the edits to those of some lines that tell most.
func (r *reviewer) editsOfLines(entry *index.Entry, file *compare.File, lines []int) (edits []edit, err error) {
	own, err := r.patch.After(file.Path)
	if err != nil {
		return nil, err
	}
	core := compare.Common
	for _, line := range lines {
		core = max(core, file.Weight(line))
	}
	lines = slices.DeleteFunc(lines, func(line int) bool { return file.Weight(line) < core })
	moves, err := r.patch.Follow(file.Path, lines)
	if err != nil {
		return nil, err
	}
	for _, line := range lines {
		e := newEdit(snapshot.Hit{Entry: entry, Mark: locate.Mark{Line: line, Weight: core}}, own, moves[line])
		if e.kind, err = r.patch.Kind(moves[line]); err != nil {
			return nil, err
		}
		edits = append(edits, e)
	}
	return edits, nil
}
