package pending

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
)

// OnBranch reports whether a commit made now is on the item's branch. An item
// whose branch is gone, or that never had one, belongs to any.
func (it Item) OnBranch(refs history.Refs) bool {
	return it.Branch == refs.Branch || it.branchTip(refs) == ""
}

func (it Item) branchTip(refs history.Refs) string { return refs.Tip(it.Branch) }

// madeOnBranch returns a test for the commits that the user has made on the
// item's branch since recording it, as opposed to picked, merged or pulled. A
// commit alone does not tell, but the branch's reflog does.
func (c *catcher) madeOnBranch(ctx context.Context, it Item) func(history.Commit) bool {
	if it.leftBehind && it.branchTip(c.refs) == "" {
		return func(history.Commit) bool { return false } // this work tree's commits are not its own
	}
	key := it.Branch + " " + it.Base
	if c.made[key] == nil {
		ref := "refs/heads/" + it.Branch
		if c.refs.IDs[ref] == "" {
			ref = "HEAD"
		}
		moves, _ := c.reader.Reflog(ctx, ref) // no reflog, no evidence
		if len(moves) > 0 {
			c.made[key] = c.madeByReflog(ctx, it, moves)
		} else {
			c.made[key] = c.madeByAuthor(ctx, it)
		}
	}
	return c.made[key]
}

func (c *catcher) madeByReflog(ctx context.Context, it Item, moves []history.Move) func(history.Commit) bool {
	var committed []string
	byOtherTool := false
	for _, move := range moves {
		if move.Commit == it.Base {
			break
		}
		switch verb, _, _ := strings.Cut(move.Action, " "); verb {
		case "commit":
			if move.Action != "commit (merge)" && move.Action != "commit (cherry-pick)" {
				committed = append(committed, move.Commit)
			}
		case "rebase", "cherry-pick", "revert", "merge", "pull", "am", "reset", "checkout", "branch", "Branch", "fetch", "clone":
		default:
			byOtherTool = true
		}
	}
	found, _ := c.reader.Lookup(ctx, committed...) // what is gone proves nothing
	originals := slices.Collect(maps.Values(found))
	otherwise := func(history.Commit) bool { return false }
	if byOtherTool {
		otherwise = c.madeByAuthor(ctx, it)
	}
	return func(commit history.Commit) bool {
		return slices.ContainsFunc(originals, commit.IsTwin) || otherwise(commit)
	}
}

// madeByAuthor is for tools that move the branch without saying how.
func (c *catcher) madeByAuthor(ctx context.Context, it Item) func(history.Commit) bool {
	me := history.Whoami(ctx, c.reader.Git)
	base, _ := c.reader.Commit(ctx, it.Base) // if it is gone, it has no twin to rule out
	return func(commit history.Commit) bool {
		_, isRevert := commit.Revert()
		return it.OnBranch(c.refs) && me.Wrote(commit) && !isRevert && !commit.IsTwin(base) && !commit.Authored.Before(it.Record.Date)
	}
}
