package anchor

import (
	"fmt"
	"io/fs"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// Reader adds to a reader of history the files and the changes that it has seen
// last. It is not safe for concurrent use.
type Reader struct {
	*history.Reader
	Files *compare.Reader

	changes map[string]*Change
}

// NewReader returns a reader that lives as long as git does.
func NewReader(git *history.Reader) *Reader {
	return &Reader{Reader: git, Files: compare.NewReader(git), changes: map[string]*Change{}}
}

// NewChange returns the change that does these things to parent.
func (r *Reader) NewChange(parent string, changes []history.Change) *Change {
	return &Change{
		Patch: r.Files.Patch(changes), Reader: r, Parent: parent,
		deltas: map[string]*source.Delta{}, writes: map[string]bool{}, tallies: map[string]string{},
	}
}

// ChangeOf returns the change of a commit, and starts no process. If there is
// no such commit, the error is [fs.ErrNotExist].
func (r *Reader) ChangeOf(commit string) (*Change, error) {
	const mostKept = 8
	if c := r.changes[commit]; c != nil {
		return c, nil
	}
	sides, err := r.AllStored([]string{commit + "^", commit}) // a shallow clone's cut-off has no parent
	if err != nil {
		return nil, err
	}
	if sides[1].ID == "" {
		return nil, fmt.Errorf("commit %q: %w", commit, fs.ErrNotExist)
	}
	changes, err := r.Diff(history.Pair{Old: sides[0].Tree, New: sides[1].Tree})
	if err != nil {
		return nil, err
	}
	if len(r.changes) == mostKept {
		clear(r.changes)
	}
	r.changes[commit] = r.NewChange(sides[0].ID, changes[0])
	return r.changes[commit], nil
}
