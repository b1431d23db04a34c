package anchor

import (
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// A Change is what a commit does to its first parent, or what the index or the
// work tree would do to HEAD.
type Change struct {
	*compare.Patch
	Reader *Reader
	// Parent is empty before the first commit.
	Parent string

	deltas map[string]*source.Delta
	// writes says of the files examined so far whether it wrote anything there.
	writes  map[string]bool
	tallies map[string]string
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
		return c.Reader.Files.File(path, file.New)
	}
	return c.Reader.Files.At(c.Parent, path)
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
func (c *Change) Delta(path string) (*source.Delta, error) {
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
	delta := source.NewDelta(old.Lines, current.Lines)
	delta.Opaque = old.Opaque || current.Opaque
	c.deltas[path] = delta
	return delta, nil
}
