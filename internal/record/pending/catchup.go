package pending

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/trailer"
)

// Outcome is the queue after catching up. Nothing of it is stored yet.
type Outcome struct {
	// Notes holds the records that have found their commit, by commit.
	Notes map[string]string
	// Queued are the items that stay, Changed those of them that must be stored
	// again, and Done those that leave once Notes are written.
	Queued, Changed, Done []Item
	// Visiting are the items of other work trees whose lines have left those.
	Visiting []Item
}

// CatchUp matches items to the commits made since they were last looked at,
// whether or not a hook ran for those.
func CatchUp(ctx context.Context, reader *anchor.Reader, refs history.Refs, items []Item) (Outcome, error) {
	c := catcher{reader: reader, refs: refs, made: map[string]func(history.Commit) bool{}, since: map[string][]history.Commit{}}
	c.Notes = map[string]string{}
	for _, it := range items {
		var err error
		switch {
		case it.Commit != "":
			c.place(it.Commit, it.Record)
			c.Done = append(c.Done, it)
		case refs.Head == "" || len(it.unsearched(refs)) == 0:
			c.Queued = append(c.Queued, it)
		default:
			err = c.advance(ctx, it)
		}
		if err != nil {
			return Outcome{}, err
		}
	}
	return c.Outcome, nil
}

// unsearched returns the tips that may lead to commits the item has not seen:
// HEAD, and its own branch, which a user can leave before anything has caught up.
func (it Item) unsearched(refs history.Refs) (tips []string) {
	if refs.Head != cmp.Or(it.Checked, it.Base) {
		tips = append(tips, refs.Head)
	}
	if tip := it.branchTip(refs); !slices.Contains([]string{"", refs.Head, it.Base, it.Checked}, tip) {
		tips = append(tips, tip)
	}
	return tips
}

type catcher struct {
	Outcome
	reader *anchor.Reader
	refs   history.Refs
	// Items recorded together share their questions to git.
	since map[string][]history.Commit
	made  map[string]func(history.Commit) bool
}

func (c *catcher) place(commit string, r decision.Record) {
	c.Notes[commit] += trailer.Format(r) + "\n"
}

func (c *catcher) advance(ctx context.Context, it Item) error {
	commits, err := c.commitsSince(ctx, it)
	if err == nil {
		commits, err = c.withMerges(ctx, it, commits)
	}
	if err != nil {
		return err
	}
	for _, commit := range slices.Backward(commits) {
		wasWaiting := it.Waiting()
		var placed bool
		if it, placed, err = c.offer(ctx, it, commit); err != nil {
			return err
		}
		switch {
		case !placed || len(it.Claims) > 0:
		case wasWaiting && MustTravel(it.Record) && !strings.Contains(commit.Message, it.Record.ID):
			it = it.AsPassenger()
		default:
			c.Done = append(c.Done, it)
			return nil
		}
	}
	return c.keep(ctx, it, commits)
}

// keep puts back an item that these commits have not taken, or only in part.
func (c *catcher) keep(ctx context.Context, it Item, commits []history.Commit) error {
	it.Checked = c.refs.Head
	if it.Placed {
		if adrift, err := it.Adrift(ctx, c.reader); err != nil || adrift {
			c.Done = append(c.Done, it)
			return err
		}
	} else if it.OnBranch(c.refs) && len(commits) > 0 && len(it.Claims) > 0 {
		isOwn, err := c.madeOnBranch(ctx, it)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(commits, isOwn) {
			if it, err = it.lapse(ctx, c.reader); err != nil {
				return err
			}
		}
	}
	c.Queued = append(c.Queued, it)
	c.Changed = append(c.Changed, it)
	return nil
}

// unseen returns the revisions that select the commits which the item has not been offered.
func (it Item) unseen(refs history.Refs) []string {
	revisions := it.unsearched(refs)
	for _, seen := range []string{it.Base, it.Checked} {
		if seen != "" {
			revisions = append(revisions, "^"+seen)
		}
	}
	return revisions
}

func (c *catcher) commitsSince(ctx context.Context, it Item) ([]history.Commit, error) {
	revisions := it.unseen(c.refs)
	key := strings.Join(revisions, " ")
	if commits, ok := c.since[key]; ok {
		return commits, nil
	}
	commits, err := c.onlyHead(it)
	if err == nil && commits == nil {
		commits, err = c.reader.Touching(ctx, it.Record.Paths(), []string{"--date-order"}, revisions...)
	}
	if len(commits) < history.Recent { // beyond that, the list depends on the paths
		c.since[key] = commits
	}
	return commits, err
}

// onlyHead returns HEAD if it is the one commit that the item has not seen, which needs no process.
func (c *catcher) onlyHead(it Item) ([]history.Commit, error) {
	if !slices.Equal(it.unsearched(c.refs), []string{c.refs.Head}) {
		return nil, nil
	}
	stored, err := c.reader.Stored(c.refs.Head)
	head, readable := stored.Commit()
	if err != nil || !readable || !slices.Equal(head.Parents, []string{cmp.Or(it.Checked, it.Base)}) {
		return nil, err
	}
	c.reader.Remember(head)
	return []history.Commit{head}, nil
}
