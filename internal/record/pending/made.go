package pending

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/transfer"
)

// OnBranch reports whether a commit made now is on the item's branch. An item
// whose branch is gone, or that never had one, belongs to any in its own work tree.
func (it Item) OnBranch(refs history.Refs) bool {
	if it.branchTip(refs) == "" {
		return it.home == nil
	}
	return it.Branch == refs.Branch
}

// IsForAnotherBranch reports whether the item ends or keeps a decision on a branch
// other than this one. What has lines may still come along with them.
func (it Item) IsForAnotherBranch(refs history.Refs) bool {
	return (it.Travels() || it.Record.Retires != "") && it.home == nil && !it.OnBranch(refs)
}

// TakesNext reports whether a commit made now is one that the item waits for. What
// only travels also goes along on a branch that is made from its own.
func (it Item) TakesNext(ctx context.Context, reader *anchor.Reader, refs history.Refs) (bool, error) {
	if it.OnBranch(refs) || !it.Travels() || it.home != nil || it.Base == "" || refs.Head == "" {
		return it.OnBranch(refs), nil
	}
	return reader.IsAncestor(ctx, it.Base, refs.Head)
}

func (it Item) branchTip(refs history.Refs) string { return refs.Tip(it.Branch) }

// madeOnBranch returns a test for the commits that the user has made on the
// item's branch since recording it, as opposed to picked, merged or pulled. A
// commit alone does not tell, but the branch's reflog does.
func (c *catcher) madeOnBranch(ctx context.Context, it Item) (func(history.Commit) bool, error) {
	ref := "refs/heads/" + it.Branch
	if it.branchTip(c.refs) == "" {
		ref = "HEAD"
	}
	if it.home != nil && ref == "HEAD" {
		return never, nil // this work tree's commits are not its own
	}
	key := it.Branch + " " + it.Base
	if made := c.made[key]; made != nil {
		return made, nil
	}
	moves, err := c.reader.Reflog(ctx, ref)
	if err == nil {
		c.made[key], err = c.madeByReflog(ctx, it, moves)
	}
	return c.made[key], err
}

func never(history.Commit) bool { return false }

func (c *catcher) madeByReflog(ctx context.Context, it Item, moves []history.Move) (func(history.Commit) bool, error) {
	var committed []string
	byOtherTool := len(moves) == 0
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
	found, err := c.reader.Lookup(ctx, committed...)
	if err != nil {
		return nil, err
	}
	originals := slices.Collect(maps.Values(found))
	otherwise := never
	if byOtherTool {
		otherwise, err = c.madeByAuthor(ctx, it)
	}
	return func(commit history.Commit) bool {
		return slices.ContainsFunc(originals, commit.IsTwin) || otherwise(commit)
	}, err
}

// madeByAuthor is for tools that move the branch without saying how. It rules
// out the commits that were there before and have only been rewritten.
func (c *catcher) madeByAuthor(ctx context.Context, it Item) (func(history.Commit) bool, error) {
	me := history.Whoami(ctx, c.reader.Git)
	before, err := c.reader.List(ctx, []string{"--max-count=" + strconv.Itoa(history.Recent)}, it.Base)
	return func(commit history.Commit) bool {
		_, isRevert := commit.Revert()
		isOld := slices.ContainsFunc(before, commit.IsTwin) || transfer.LongBefore(commit.Authored, it.Record.Date)
		return it.OnBranch(c.refs) && me.Wrote(commit) && !isRevert && !isOld
	}, err
}
