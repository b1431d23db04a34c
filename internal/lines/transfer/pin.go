package transfer

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/anchor"
)

// Pinnable reports whether a stands for all that its commit wrote, in some files or in
// any, as in a record that was typed by hand. In a larger commit it would claim more.
func Pinnable(a decision.Anchors) bool {
	return !anchor.HasLines(a) && len(a.Globs) == 0 && a.Abridged == "" && !a.Older && !slices.Contains(a.Paths(), ".")
}

// pin returns a with the lines that it stands for in commit. It reports false if
// that commit is gone, or if they cannot all be named, as under a folder.
func pin(reader *anchor.Reader, a decision.Anchors, commit string) (decision.Anchors, bool, error) {
	c, err := reader.ChangeOf(commit)
	if errors.Is(err, fs.ErrNotExist) {
		return a, false, nil
	}
	if err != nil || len(c.Changes) > mostFiles || slices.ContainsFunc(a.Paths(), func(path string) bool { return !c.Touches(path) }) {
		return a, false, err
	}
	draft := anchor.Draft{Anchors: decision.Anchors{Guessed: a.Guessed}}
	names := func(path string) bool { return anchor.Names(a, path) }
	for _, path := range c.Paths() {
		if !names(path) {
			continue
		}
		if err := draft.AddChange(c, path, names); err != nil {
			return a, false, err
		}
	}
	pinned, err := draft.Note(c, decision.Record{})
	return pinned.Anchors, hasRanges(pinned.Anchors), err
}
