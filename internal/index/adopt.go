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
	"github.com/gitwhy/git-why/internal/anchor"
	"github.com/gitwhy/git-why/internal/history"
	"github.com/gitwhy/git-why/trailer"
)

// orphan is a note on an unreachable commit, whose id no reachable commit carries.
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
		if c.Commit != "" && !c.stranded() {
			return nil
		}
		if evidence := anchor.Evidence(c.Record.Anchors); c.stranded() && len(evidence) > 0 {
			orphans = append(orphans, orphan{Copy: c, evidence: evidence})
		}
	}
	return orphans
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
	if u.options.Hurried && u.order(u.state.head)>>orderShift > uint64(max(since.Unix(), 0)+mergeMargin) && !u.fresh {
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
		changes, _ := u.reader.Changes(ctx, commit) // loaded above
		committed := time.Unix(int64(u.order(commit)>>orderShift), 0)
		for i := 0; i < len(orphans); i++ {
			if committed.Before(orphans[i].since) {
				continue
			}
			makes, err := adopter.Makes(changes, orphans[i].evidence)
			if makes {
				makes, err = u.offer(ctx, orphans[i:i+1], commit)
			}
			if err != nil {
				return err
			}
			if makes {
				orphans, i = slices.Delete(orphans, i, i+1), i-1
			}
		}
	}
	return nil
}

// offer puts the one orphan on a commit that makes its change, unless that
// commit came first or lacks its lines. It reports whether the search is over.
func (u *update) offer(ctx context.Context, one []orphan, commit string) (bool, error) {
	if err := u.date(ctx, one); err != nil {
		return false, err
	}
	o := one[0]
	c, err := u.reader.Commit(ctx, commit)
	if err != nil || c.IsMerge() || c.Committed.Before(o.since) {
		return false, err
	}
	if o.original {
		if earlier, err := u.reader.IsAncestor(ctx, commit, o.Commit); earlier || err != nil {
			return false, err
		}
	}
	if slices.ContainsFunc(trailer.ParseMessage(c.Message).Records, func(r decision.Record) bool { return r.ID == "" && r.Text == o.Record.Text }) {
		return true, nil // it is there already, under the id derived from this commit
	}
	if holds, err := anchor.Holds(ctx, u.reader, o.Record.Anchors, commit); !holds {
		return false, err
	}
	e, heir := u.touch(o.Record.ID), copyOf(c)
	heir.order = u.order(commit)
	heir.Changed = decision.Anchors{Files: o.evidence}.Paths()
	if !anchor.HasLines(o.Record.Anchors) && !u.sameChange(ctx, o, commit) {
		o.Record.Guessed = true // its share of the heir's change is unknown
	}
	rest := slices.DeleteFunc(slices.Clone(e.all), func(k Copy) bool { return k.Commit == commit })
	here := slices.DeleteFunc(e.all, func(k Copy) bool { return k.Commit != commit })
	e.all = slices.Concat(rest, heir.mergeInto(here, o.Record, Adopted))
	u.addTo(keyCopies+commitKey(commit), e.ID)
	u.watchRenames(e.all[len(e.all)-1])
	return true, u.linkBySubject(ctx, commit, heir.Subject)
}

func (u *update) sameChange(ctx context.Context, o orphan, commit string) bool {
	if !o.original {
		return false
	}
	before, err1 := u.netChange(ctx, o.Commit)
	after, err2 := u.netChange(ctx, commit)
	return err1 == nil && err2 == nil && before == after && before != 0
}
