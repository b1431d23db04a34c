package pending

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/transfer"
)

// A work tree's queue is removed with it, perhaps before any hook or command has
// seen the commits made there. So a linked work tree keeps a spare of each item
// in the common dir, and all work trees catch up for one another.

// workTree is where an item was recorded. Either folder is "" if it is gone.
type workTree struct{ root, queue string }

// Others returns the items of the other work trees, also of those that are gone.
func (q Queue) Others() []Item {
	dirs := []string{q.spare}
	if q.linked {
		dirs = append(dirs, pendingIn(q.common))
	}
	items, _ := list(dirs...) // their own work tree tells of damage
	items = slices.DeleteFunc(items, func(it Item) bool { return exists(filepath.Join(q.dir, it.name())) })
	for i, it := range items {
		items[i].home = q.homeOf(it)
	}
	return items
}

func (q Queue) homeOf(it Item) *workTree {
	if filepath.Dir(it.file) != q.spare {
		return &workTree{root: filepath.Dir(q.common), queue: pendingIn(q.common)}
	}
	trees, _ := os.ReadDir(filepath.Join(q.common, "worktrees")) // no folder, no work trees
	for _, tree := range trees {
		gitDir := filepath.Join(q.common, "worktrees", tree.Name())
		if exists(filepath.Join(pendingIn(gitDir), it.name())) {
			return &workTree{root: history.WorkTreeOf(gitDir), queue: pendingIn(gitDir)}
		}
	}
	return &workTree{}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// LeftBehind reports whether the work tree in which the item was recorded is gone.
func (it Item) LeftBehind() bool { return it.home != nil && it.home.root == "" }

// hasLeftHome reports whether the item's work tree has none of its lines, as after a stash.
func (it Item) hasLeftHome() bool {
	atHome := func(c Claim) bool {
		s := transfer.Source{Lines: telling(c.source("").Lines)}
		return len(c.into(inWorkTree(it.home.root, c.Path)).Missing(s)) < len(s.Lines)
	}
	hasLines := func(c Claim) bool { return len(c.Lines) > 0 }
	return slices.ContainsFunc(it.Claims, hasLines) && !slices.ContainsFunc(it.Claims, atHome)
}

func (it Item) putAtHome(data []byte) error {
	err := write(it.file, data)
	if it.home.queue != "" && it.home.queue != filepath.Dir(it.file) {
		err = errors.Join(err, write(filepath.Join(it.home.queue, it.name()), data))
	}
	return err
}

// CatchUpFor adds to o what is due to the items of other work trees. An item
// may go with a commit here once its lines have left its own work tree, and is
// queued here if that is gone.
func (o *Outcome) CatchUpFor(ctx context.Context, reader *anchor.Reader, refs history.Refs, others []Item) error {
	for _, it := range others {
		view := refs
		visiting := it.LeftBehind() || it.hasLeftHome()
		if !visiting {
			view.Head = it.branchTip(refs)
			view.Branch = it.Branch
		}
		theirs, err := CatchUp(ctx, reader, view, []Item{it})
		if err != nil {
			return err
		}
		for commit, note := range theirs.Notes {
			o.Notes[commit] += note
		}
		if it.LeftBehind() || visiting && len(theirs.Notes) > 0 {
			o.Done = append(o.Done, theirs.Done...)
			o.Changed = append(o.Changed, theirs.Changed...)
		}
		if it.LeftBehind() {
			o.Queued = append(o.Queued, theirs.Queued...)
		} else if visiting {
			o.Visiting = append(o.Visiting, theirs.Queued...)
		}
	}
	return nil
}
