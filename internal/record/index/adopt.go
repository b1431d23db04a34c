package index

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
)

// orphan is a note on an unreachable commit, whose lines no reachable copy names.
type orphan struct {
	Copy
	evidence []decision.File
	// since is the earliest time at which its heir can have been committed.
	since time.Time
	// original is set if its commit still exists.
	original bool
}

// adopt gives each orphan to the first commit that makes the same change, as a
// squash or a rebase does that ran no hook of ours.
func (u *update) adopt(ctx context.Context) error {
	var fresh []orphan
	for _, id := range slices.Sorted(maps.Keys(u.entries)) {
		u.disown(u.entries[id])
		fresh = append(fresh, orphansOf(u.entries[id])...)
	}
	var waiting []orphan
	if len(u.added) > 0 {
		for id := range u.db.Scan(keyStranded) {
			if u.entries[id] == nil {
				waiting = append(waiting, orphansOf(u.Entry(id))...)
			}
		}
	}
	if len(fresh)+len(waiting) == 0 || u.state.head == "" {
		return nil
	}
	if err := u.search(ctx, waiting, u.added); err != nil || len(fresh) == 0 {
		return err
	}
	if err := u.date(ctx, fresh); err != nil {
		return err
	}
	candidates, err := u.candidates(ctx, fresh)
	if err != nil {
		return err
	}
	return u.search(ctx, fresh, candidates)
}

// disown takes back an entry's adoptions, so that they are decided afresh.
func (u *update) disown(e *Entry) {
	e.all = slices.DeleteFunc(e.all, func(c Copy) bool {
		if c.Has(Adopted) {
			u.removeFrom(keyCopies+commitKey(c.Commit), e.ID)
		}
		return c.Has(Adopted)
	})
}

func orphansOf(e *Entry) []orphan {
	var orphans []orphan
	for _, c := range e.all {
		if !c.stranded() {
			continue
		}
		if evidence := e.sought(c); len(evidence) > 0 {
			orphans = append(orphans, orphan{Copy: c, evidence: evidence})
		}
	}
	return orphans
}

// sought returns the evidence for the part of a stranded copy that has no heir yet.
func (e *Entry) sought(stranded Copy) []decision.File {
	var placed []decision.Anchors
	for _, c := range e.all {
		if c.Commit != "" && !c.stranded() {
			placed = append(placed, c.Record.Anchors)
		}
	}
	return anchor.Evidence(stranded.Record.Anchors, placed...)
}

// date finds out since when each orphan's change has existed.
func (u *update) date(ctx context.Context, orphans []orphan) error {
	const clockSkew = time.Hour
	var ids []string
	for _, o := range orphans {
		ids = append(ids, o.Commit)
	}
	originals, err := u.reader.Lookup(ctx, ids...)
	for i := range orphans {
		o := &orphans[i]
		if c, exists := originals[o.Commit]; exists {
			o.since, o.original = slices.MinFunc([]time.Time{c.Authored, c.Committed}, time.Time.Compare).Add(-clockSkew), true
		} else if !o.Record.Date.IsZero() {
			o.since = o.Record.Date.Add(-clockSkew)
		}
	}
	return err
}

// candidates returns the commits that are new enough for some orphan.
func (u *update) candidates(ctx context.Context, orphans []orphan) ([]string, error) {
	const maxPaths = 500
	var paths []string
	for _, o := range orphans {
		paths = append(paths, decision.Anchors{Files: o.evidence}.Paths()...)
	}
	since := slices.MinFunc(orphans, func(a, b orphan) int { return a.since.Compare(b.since) }).since
	if len(u.added) <= history.Recent && !slices.ContainsFunc(orphans, func(o orphan) bool { return !u.left[o.Commit] }) {
		// No ancestor can be an heir, which spares a change of branch the search.
		return slices.DeleteFunc(slices.Clone(u.added), func(id string) bool { return timeOf(u.order(id)).Before(since) }), nil
	}
	if u.options.Hurried && u.order(u.state.head)>>orderShift > uint64(max(since.Unix(), 0)+90*24*60*60) && !u.fresh {
		return nil, ErrUnbuilt
	}
	options := []string{"--max-age=" + strconv.FormatInt(max(since.Unix(), 0), 10)}
	commits, err := u.reader.Touching(ctx, anchor.Folders(paths, maxPaths), options, u.state.head)
	return history.IDs(commits), err
}

// search offers the candidates, oldest first, to the orphans.
func (u *update) search(ctx context.Context, orphans []orphan, candidates []string) error {
	if len(orphans) == 0 {
		return nil
	}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(id string) bool { return slices.Contains(u.refs.Shallow, id) })
	slices.SortFunc(candidates, func(a, b string) int { return cmp.Or(cmp.Compare(u.order(a), u.order(b)), strings.Compare(a, b)) })
	candidates = slices.Compact(candidates)
	if err := u.reader.LoadChanges(ctx, candidates); err != nil {
		return err
	}
	adopter := anchor.NewAdopter(u.reader)
	for _, commit := range candidates {
		var err error
		if orphans, err = u.offerAll(ctx, adopter, orphans, commit); err != nil {
			return err
		}
	}
	return nil
}
