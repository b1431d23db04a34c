package pending

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gitwhy/git-why/internal/git/history"
)

// A work tree's queue is removed with it, perhaps before any hook or command has
// seen the commits made there. So a linked work tree keeps a spare of each item
// in the common dir, and all work trees catch up for one another.

// spareLife is how long a spare outlives its work tree without finding a commit.
const spareLife = 30 * 24 * time.Hour

// Others returns the items of the other work trees, also of those that are gone.
func (q Queue) Others() []Item {
	dirs := []string{q.spare}
	if q.linked {
		dirs = append(dirs, pendingIn(q.common))
	}
	items, _ := list(dirs...) // their own work tree tells of damage
	items = slices.DeleteFunc(items, func(it Item) bool { return exists(filepath.Join(q.dir, it.name())) })
	for i, it := range items {
		items[i].leftBehind = filepath.Dir(it.file) == q.spare && !q.inLinkedTree(it)
	}
	return items
}

func (q Queue) inLinkedTree(it Item) bool {
	trees, _ := os.ReadDir(filepath.Join(q.common, "worktrees")) // no folder, no work trees
	return slices.ContainsFunc(trees, func(tree os.DirEntry) bool {
		return exists(filepath.Join(pendingIn(filepath.Join(q.common, "worktrees", tree.Name())), it.name()))
	})
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// CatchUpFor adds to o the notes that the items of other work trees are due. Such
// an item is never queued here, and changes only if its work tree is gone.
func (o *Outcome) CatchUpFor(ctx context.Context, reader *history.Reader, refs history.Refs, others []Item) error {
	for _, it := range others {
		view := refs
		if tip := it.branchTip(refs); tip != "" {
			view.Head, view.Branch = tip, it.Branch
		} else if !it.leftBehind && it.Commit == "" {
			continue
		}
		theirs, err := CatchUp(ctx, reader, view, []Item{it})
		if err != nil {
			return err
		}
		for commit, note := range theirs.Notes {
			o.Notes[commit] += note
		}
		switch {
		case !it.leftBehind:
		case len(theirs.Done) > 0 || time.Since(it.Created) > spareLife:
			o.Done = append(o.Done, it)
		default:
			o.Changed = append(o.Changed, theirs.Changed...)
		}
	}
	return nil
}
