package locate

import (
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// Spares reports whether a commit that reverts the track's own leaves the
// decision's work in place, as a partial revert may.
func (l *Locator) Spares(revert string, t Track) (bool, error) {
	commit, err := l.git.Stored(t.Commit)
	if err != nil || t.CutOff || len(commit.Parents) == 0 {
		return false, err
	}
	patch, err := l.git.Files.Commit(commit.Parents[0], t.Commit)
	if err != nil {
		return false, err
	}
	x := l.newCrossing(commit, 0)
	var kept, undone compare.Weight
	for _, path := range filesOf(t, patch.Changes) {
		change, changed := patch.Change(path)
		if !changed {
			continue
		}
		p, _, err := x.firstPlace(t, path)
		if err != nil {
			return false, err
		}
		k, u, err := l.weighRevert(revert, change, p)
		if err != nil {
			return false, err
		}
		kept, undone = max(kept, k), max(undone, u)
	}
	return kept > compare.Common && kept >= undone, nil
}

// weighRevert returns the greatest weight among the lines of p that change wrote
// and revert kept, and among those that it undid.
func (l *Locator) weighRevert(revert string, change history.Change, p Place) (kept, undone compare.Weight, err error) {
	before, err := l.git.Files.File(change.Path, change.Old)
	if err != nil {
		return 0, 0, err
	}
	written, err := l.git.Files.File(change.Path, change.New)
	if err != nil {
		return 0, 0, err
	}
	after, err := l.git.Files.At(revert, change.Path)
	if err != nil {
		return 0, 0, err
	}
	if len(p.Marks) == 0 && p.Home {
		stillDeleted := len(p.deleted) > 0 && after.ID != "" && len(printsIn(after, p.deleted)) == 0
		if after.ID == written.ID || stillDeleted {
			return compare.Essential, 0, nil
		}
	}
	isNew := func(m Mark) bool {
		return count(written, written.Keys()[m.Line-1]) > count(before, written.Keys()[m.Line-1])
	}
	for _, m := range slices.DeleteFunc(p.Marks, func(m Mark) bool { return !isNew(m) }) {
		if key := written.Keys()[m.Line-1]; count(after, key) >= count(written, key) {
			kept = max(kept, m.Weight)
		} else {
			undone = max(undone, m.Weight)
		}
	}
	return kept, undone, nil
}
