package trace

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// tryReverted looks for the lines of x as they were before the commits that c reverts.
func (t *Tracer) tryReverted(ctx context.Context, x *crossing, c history.Stored) error {
	states, err := t.revertedTo(ctx, c, x.file.Path)
	if err != nil {
		return err
	}
	for _, before := range states {
		old, err := t.files.At(before, x.file.Path)
		if err != nil {
			return err
		}
		links := compare.Files(old, x.file).Link
		for i, s := range x.spans {
			if at, change := s.follow(links, old, x.file); cost(change) < cost(Edited) {
				x.offer(i, origin{change: Restored, from: place{before, old.Path}, at: at})
			}
		}
	}
	return nil
}

// revertedTo returns the ancestors whose state c says that it brings back. A
// rebase outdates the ids in its message, and the quoted subject then serves.
func (t *Tracer) revertedTo(ctx context.Context, c history.Stored, path string) (states []string, err error) {
	const mostReverted = 8
	revert, _ := history.Commit{Message: c.Message}.Revert()
	for _, id := range revert.Commits[:min(len(revert.Commits), mostReverted)] {
		before, err := t.beforeID(ctx, id, revert.Mainline, c.ID)
		if err != nil {
			return nil, err
		}
		if before != "" {
			states = append(states, before)
		}
	}
	if len(states) == 0 && revert.Subject != "" && len(c.Parents) == 1 {
		before, err := t.follower().BeforeSubject(ctx, revert.Subject, c.Parents[0], path)
		if before == "" {
			return nil, err
		}
		states = append(states, before)
	}
	return states, nil
}

// beforeID returns the parent, mainline or else the first, of the commit with
// this id, or "" if that parent is no ancestor of revert.
func (t *Tracer) beforeID(ctx context.Context, id, mainline, revert string) (string, error) {
	reverted, err := t.files.Git.Stored(id)
	if err != nil || len(reverted.Parents) == 0 {
		return "", ignoreMissing(err)
	}
	kept := slices.IndexFunc(reverted.Parents, func(parent string) bool { return strings.HasPrefix(parent, mainline) })
	before := reverted.Parents[max(0, kept)]
	reached, err := t.follower().Reaches(ctx, revert, before)
	if !reached {
		return "", err
	}
	return before, nil
}
