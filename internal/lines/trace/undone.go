package trace

import (
	"context"

	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// Reverts returns the latest commits up to this one that say they revert
// something, and changed a file or a folder.
func (t *Tracer) Reverts(ctx context.Context, commit, path string) (reverts []string, err error) {
	last, err := t.LastChange(ctx, commit, path)
	if err != nil {
		return nil, err
	}
	describe := func(c *cache.Codec) { c.Texts(&reverts) }
	key := "reverts " + last + path
	if t.Recall(key, describe) {
		return reverts, nil
	}
	if reverts, err = t.follower().Reverts(ctx, last, path); err == nil {
		t.Remember(key, describe)
	}
	return reverts, err
}

// ChangedAmong reports whether a commit changed the place that is now the lines
// from first through last of f.
func (t *Tracer) ChangedAmong(commit string, f *compare.File, first, last int) (bool, error) {
	change, err := t.files.Across(commit, f.Path)
	if err != nil || len(change.New.Lines) == 0 {
		return false, err
	}
	since := compare.Files(change.New, f)
	now := func(line int) int { return append(since.Targets(line), 0)[0] }
	// Lines that were removed are placed by the nearest above them that is still there.
	above := 0
	for line := 1; line <= len(change.Old.Lines); line++ {
		targets := change.Targets(line)
		switch {
		case len(targets) == 0:
			if first <= above && above < last && change.Old.Weight(line) > compare.Common {
				return true, nil
			}
		case now(targets[0]) > 0:
			above = now(targets[0])
			if first <= above && above <= last && change.Link(targets[0]).Edited {
				return true, nil
			}
		}
	}
	return false, nil
}
