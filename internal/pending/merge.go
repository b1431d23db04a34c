package pending

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/history"
	"github.com/gitwhy/git-why/internal/source"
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
	return len(mark) >= 7 && strings.Contains("<|=>", mark[:1]) && strings.Trim(mark, mark[:1]) == ""
}

// withMerge adds the merge that was in progress when the item was recorded, as
// the oldest of commits. No other merge takes a decision.
func (c *catcher) withMerge(ctx context.Context, it Item, commits []history.Commit) ([]history.Commit, error) {
	if it.Merging == "" {
		return commits, nil
	}
	merges, err := c.reader.List(ctx, []string{"--merges"}, it.unseen(c.refs)...)
	return slices.Concat(commits, slices.DeleteFunc(merges, func(merge history.Commit) bool {
		return merge.Parents[0] != it.Base || !slices.Contains(merge.Parents, it.Merging)
	})), err
}
