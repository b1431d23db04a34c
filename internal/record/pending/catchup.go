package pending

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/trailer"
)

// Outcome is the queue after catching up. Nothing of it is stored yet.
type Outcome struct {
	// Notes holds the records that have found their commit, by commit.
	Notes map[string]string
	// Queued are the items that stay, Changed those of them that must be stored
	// again, and Done those that leave once Notes are written.
	Queued, Changed, Done []Item
}

// CatchUp matches items to the commits made since they were last looked at,
// whether or not a hook ran for those.
func CatchUp(ctx context.Context, reader *history.Reader, refs history.Refs, items []Item) (Outcome, error) {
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
	reader *history.Reader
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
		var placed bool
		if it, placed, err = c.offer(ctx, it, commit); err != nil {
			return err
		}
		if placed && len(it.Claims) == 0 {
			c.Done = append(c.Done, it)
			return nil
		}
	}
	if it.Waiting() && it.OnBranch(c.refs) && len(commits) > 0 && slices.ContainsFunc(commits, c.madeOnBranch(ctx, it)) {
		it = it.lapse(c.reader)
	}
	if it.Checked = c.refs.Head; it.Placed && it.Adrift(c.reader) {
		c.Done = append(c.Done, it)
	} else {
		c.Queued, c.Changed = append(c.Queued, it), append(c.Changed, it)
	}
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
	commits, err := c.reader.Touching(ctx, it.Record.Paths(), []string{"--date-order"}, revisions...)
	if err == nil {
		err = c.reader.LoadChanges(ctx, history.IDs(commits))
	}
	if len(commits) < history.Recent { // beyond that, the list depends on the paths
		c.since[key] = commits
	}
	return commits, err
}

// offer places the item on commit if it goes with it, and returns what is left of it.
func (c *catcher) offer(ctx context.Context, it Item, commit history.Commit) (rest Item, placed bool, err error) {
	stamped := trailer.ParseMessage(commit.Message).Records
	at := slices.IndexFunc(stamped, func(r decision.Record) bool { return r.ID == it.Record.ID })
	target := Commit{Own: at >= 0 || commit.IsMerge(), Merge: commit.IsMerge(), Parent: append(commit.Parents, "")[0]}
	if !target.Own {
		_, isRevert := commit.Revert()
		if target.Own = c.madeOnBranch(ctx, it)(commit); !target.Own && (isRevert || commit.Committed.Before(it.Record.Date)) {
			return it, false, nil
		}
	}
	if target.Changes, err = c.reader.Changes(ctx, commit.ID); err != nil {
		return it, false, err
	}
	if at < 0 && it.Next && c.repeatsBase(it, target) {
		return it, false, nil
	}
	draft, rest, err := it.Match(c.reader, target)
	record := it.Record
	switch {
	case err != nil || draft == nil && (at < 0 || it.Placed):
		return it, false, err
	case draft == nil: // the lines changed after the message was written
		record.Anchors, rest.Claims, rest.Placed = stamped[at].Anchors, nil, true
	default:
		record, err = draft.Note(c.reader, record, target.Changes)
	}
	c.place(commit.ID, record)
	return rest, true, err
}

// repeatsBase reports whether a commit changes the item's files only to what
// they were when it was recorded, as an amend of the message does.
func (c *catcher) repeatsBase(it Item, commit Commit) bool {
	isNew := func(change history.Change) bool {
		covers := func(f decision.File) bool { return f.Covers(change.Path) || f.Covers(change.OldPath) }
		if len(it.Record.Globs) == 0 && !slices.ContainsFunc(it.Record.Files, covers) {
			return false
		}
		then, _ := c.reader.Blob(it.Base, change.Path) // no file, no id
		return then.ID != change.New
	}
	return commit.Parent != it.Base && len(commit.Changes) > 0 && !slices.ContainsFunc(commit.Changes, isNew)
}
