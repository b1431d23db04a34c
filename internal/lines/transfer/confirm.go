package transfer

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// IsWork reports whether a change to a file is more than an update of the export.
func IsWork(file history.Change) bool { return file.Path != exportfile.Path }

// MakesAny reports whether a commit makes the change of any of olds, of which the
// first few are tried. After a squash, a pick or a reset, that shows that their
// work was not thrown away before the commit.
func MakesAny(ctx context.Context, reader *anchor.Reader, commit string, olds []string) (bool, error) {
	const mostTried = 20
	c, err := reader.ChangeOf(commit)
	if err != nil {
		return false, err
	}
	for _, id := range olds[:min(len(olds), mostTried)] {
		old, err := reader.ChangeOf(id)
		if err != nil {
			return false, err
		}
		if !slices.ContainsFunc(old.Changes, IsWork) {
			continue
		}
		if made, err := makes(ctx, c, old); err != nil || made {
			return made, err
		}
	}
	return false, nil
}

// makes reports whether c leaves the files as old does, or has a sample of its lines.
func makes(ctx context.Context, c, old *anchor.Change) (bool, error) {
	differs := func(file history.Change) bool {
		now, changed := c.Change(file.Path)
		return IsWork(file) && (!changed || now.New != file.New)
	}
	if !slices.ContainsFunc(old.Changes, differs) {
		return true, nil
	}
	witness, err := old.Witness()
	if err != nil {
		return false, err
	}
	return Evidence{Files: witness, Base: old.Parent}.Proves(ctx, c)
}

// isBorneOut reports whether the new commit writes a line of the record that was
// not there before the old one, or else makes the old one's change.
func (w Rewrite) isBorneOut(ctx context.Context, c *anchor.Change, result Result) (bool, error) {
	old, err := c.Reader.ChangeOf(w.Old)
	if err != nil {
		return false, err
	}
	for _, l := range result {
		if !l.Added || l.From.Older || !l.To.isDistinctive() {
			continue
		}
		before, _, err := old.Sides(l.From.File.Path)
		if err != nil || !slices.Contains(source.Keys(before.Lines), source.Key(l.To.Text())) {
			return err == nil, err
		}
	}
	return makes(ctx, c, old)
}
