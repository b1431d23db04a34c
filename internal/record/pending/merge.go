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
func (c *Claim) leaveOut(delta *history.Delta) {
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
	if !c.mayHaveMerged(it, commits) || it.Merging == "" && !c.holdsClaim(c.refs.Head, it) {
		return commits, nil
	}
	merges, err := c.mergesSince(ctx, it)
	for _, merge := range merges {
		holds := func(commit string) bool { return c.holdsClaim(commit, it) }
		if merge.Parents[0] == it.Base && slices.Contains(merge.Parents, it.Merging) || holds(merge.ID) && !slices.ContainsFunc(merge.Parents, holds) {
			commits = slices.Concat(commits, []history.Commit{merge})
		}
	}
	return commits, err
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

// holdsClaim reports whether commit has most of the new lines that the item claims in some file.
func (c *catcher) holdsClaim(commit string, it Item) bool {
	return slices.ContainsFunc(it.Claims, func(claim Claim) bool {
		return !claim.Older && len(claim.Lines) > 0 && 2*claim.Unedited(textAt(c.reader, commit, claim.Path)) > len(claim.Lines)
	})
}
