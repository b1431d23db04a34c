package index

import (
	"maps"

	"github.com/gitwhy/git-why/internal/git/history"
)

// fork finds out whether the old head and the new part at a single commit, as
// two branches usually do.
type fork struct {
	// removed tells of each commit on either side whether it is on the old one.
	removed map[string]bool
	// parents has "" for a commit without any.
	parents []string
}

func (f *fork) see(c history.Commit, removed bool) {
	if f.removed == nil {
		f.removed = map[string]bool{}
	}
	f.removed[c.ID] = removed
	f.parents = append(f.parents, c.Parents...)
	if len(c.Parents) == 0 {
		f.parents = append(f.parents, "")
	}
}

// left returns the commits of the old side, if both sides grew from one commit
// alone. All that the sides share is then an ancestor of each of them.
func (f *fork) left() map[string]bool {
	bases := map[string]bool{}
	for _, parent := range f.parents {
		if _, within := f.removed[parent]; !within {
			bases[parent] = true
		}
	}
	if len(bases) != 1 {
		return nil
	}
	maps.DeleteFunc(f.removed, func(_ string, removed bool) bool { return !removed })
	return f.removed
}
