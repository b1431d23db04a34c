package pending

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// leaveOut narrows a claim to the user's own part in a merge: what also differs
// from the incoming side, which delta starts from.
func (c *Claim) leaveOut(delta *source.Delta) {
	displaced := delta.Removed()
	c.Lines = slices.DeleteFunc(c.Lines, func(line int) bool {
		text := delta.New[line-1]
		moved := source.IsDistinctive(text) && slices.Contains(displaced, text)
		return !delta.Written()[line-1] || moved || isConflictMarker(text)
	})
	c.Removed = without(c.Removed, without(c.Removed, removedPrints(delta)))
}

func isConflictMarker(line string) bool {
	mark, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return len(mark) >= 7 && strings.ContainsAny(mark[:1], "<|=>") && strings.Trim(mark, mark[:1]) == ""
}

// withMerges adds to commits, which come newest first, the merges that take the
// item: the one in progress when it was recorded, and one that was committed
// together with its lines. No other merge takes a decision.
func (c *catcher) withMerges(ctx context.Context, it Item, commits []history.Commit) ([]history.Commit, error) {
	if !c.mayHaveMerged(it, commits) {
		return commits, nil
	}
	if held, err := c.anyHolds(it, c.refs.Head); err != nil || !held && it.Merging == "" {
		return commits, err
	}
	merges, err := c.mergesSince(ctx, it)
	if err != nil {
		return nil, err
	}
	for _, merge := range merges {
		takes, err := c.mergeTakes(it, merge)
		if err != nil {
			return nil, err
		}
		if takes {
			commits = slices.Concat(commits, []history.Commit{merge})
		}
	}
	return commits, nil
}

func (c *catcher) mergeTakes(it Item, merge history.Commit) (bool, error) {
	if merge.Parents[0] == it.Base && slices.Contains(merge.Parents, it.Merging) {
		return true, nil
	}
	if held, err := c.anyHolds(it, merge.ID); err != nil || !held {
		return false, err
	}
	heldBefore, err := c.anyHolds(it, merge.Parents...)
	return !heldBefore, err
}

// mayHaveMerged is false after a single plain commit, which spares that a process.
func (c *catcher) mayHaveMerged(it Item, commits []history.Commit) bool {
	return len(commits) != 1 || commits[0].ID != c.refs.Head || !slices.Contains(commits[0].Parents, cmp.Or(it.Checked, it.Base))
}

func (c *catcher) mergesSince(ctx context.Context, it Item) (merges []history.Commit, err error) {
	revisions := it.unseen(c.refs)
	key := "merges " + strings.Join(revisions, " ")
	if _, ok := c.since[key]; !ok {
		c.since[key], err = c.reader.List(ctx, []string{"--merges", "--max-count=" + strconv.Itoa(history.Recent)}, revisions...)
	}
	return c.since[key], err
}

// anyHolds reports whether one of commits has most of the new lines that the item claims in some file.
func (c *catcher) anyHolds(it Item, commits ...string) (bool, error) {
	for _, commit := range commits {
		for _, claim := range it.Claims {
			file, err := c.reader.Files.At(commit, claim.Path)
			if err != nil || !claim.Older && 2*claim.Unedited(file.Lines) > len(claim.Lines) {
				return err == nil, err
			}
		}
	}
	return false, nil
}
