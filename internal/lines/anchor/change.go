package anchor

import (
	"fmt"
	"io/fs"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// A Change is what a commit does to its first parent, or what the index or the
// work tree would do to HEAD.
type Change struct {
	*compare.Patch
	Files *compare.Reader
	// Parent is empty before the first commit.
	Parent string

	deltas map[string]*history.Delta
	// writes says of the files examined so far whether it wrote anything there.
	writes  map[string]bool
	tallies map[string]string
}

// recent is what this package keeps for as long as a reader lives.
type recent struct {
	files   *compare.Reader
	changes map[string]*Change
}

func recentOf(reader *history.Reader) *recent {
	kept, ok := reader.Kept.(*recent)
	if !ok {
		kept = &recent{files: compare.NewReader(reader), changes: map[string]*Change{}}
		reader.Kept = kept
	}
	return kept
}

// Files returns the reader of files that all changes read through.
func Files(reader *history.Reader) *compare.Reader { return recentOf(reader).files }

// NewChange returns the change that does these things to parent.
func NewChange(reader *history.Reader, parent string, changes []history.Change) *Change {
	files := Files(reader)
	return &Change{
		Patch: files.Patch(changes), Files: files, Parent: parent,
		deltas: map[string]*history.Delta{}, writes: map[string]bool{}, tallies: map[string]string{},
	}
}

// ChangeOf returns the change of a commit, and starts no process. If there is
// no such commit, the error is [fs.ErrNotExist].
func ChangeOf(reader *history.Reader, commit string) (*Change, error) {
	const mostKept = 8
	kept := recentOf(reader).changes
	if c := kept[commit]; c != nil {
		return c, nil
	}
	sides, err := reader.AllStored([]string{commit + "^", commit}) // a shallow clone's cut-off has no parent
	if err != nil {
		return nil, err
	}
	if sides[1].ID == "" {
		return nil, fmt.Errorf("commit %q: %w", commit, fs.ErrNotExist)
	}
	changes, err := reader.Diff(history.Pair{Old: sides[0].Tree, New: sides[1].Tree})
	if err != nil {
		return nil, err
	}
	if len(kept) == mostKept {
		clear(kept)
	}
	kept[commit] = NewChange(reader, sides[0].ID, changes[0])
	return kept[commit], nil
}

// Touches reports whether the change alters, adds or deletes the file at path.
func (c *Change) Touches(path string) bool {
	_, changed := c.Change(path)
	return changed
}

// Paths lists the files that it touches.
func (c *Change) Paths() []string {
	return lists.Map(c.Changes, func(file history.Change) string { return file.Path })
}

// Result returns the file at path as the change leaves it.
func (c *Change) Result(path string) (*compare.File, error) {
	if file, changed := c.Change(path); changed {
		return c.Files.File(path, file.New)
	}
	return c.Files.At(c.Parent, path)
}

// NewPath returns the name that the change gives to the file at path.
func (c *Change) NewPath(path string) (string, error) {
	if file, _ := c.Change(path); file.Old == "" || file.New != "" {
		return path, nil
	}
	after, err := c.After(path)
	if err != nil {
		return "", err
	}
	return after.New.Path, nil
}

// Sides returns a file before and after, whatever it was called before.
func (c *Change) Sides(path string) (old, current *compare.File, err error) {
	if !c.Touches(path) {
		current, err = c.Result(path)
		return current, current, err
	}
	before, err := c.Before(path)
	if err != nil {
		return nil, nil, err
	}
	return before.Old, before.New, nil
}

// Delta returns the diff of a file, which is empty if the change leaves it alone.
func (c *Change) Delta(path string) (*history.Delta, error) {
	const mostKept = 16
	if delta := c.deltas[path]; delta != nil {
		return delta, nil
	}
	old, current, err := c.Sides(path)
	if err != nil {
		return nil, err
	}
	if len(c.deltas) == mostKept {
		clear(c.deltas)
	}
	delta := history.NewDelta(old.Lines, current.Lines)
	delta.Opaque = old.Opaque || current.Opaque
	c.deltas[path] = delta
	return delta, nil
}
