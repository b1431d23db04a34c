package index

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
)

// offerAll gives commit its share of the orphans, and returns what is left of them.
func (u *update) offerAll(ctx context.Context, adopter *anchor.Adopter, orphans []orphan, commit string) ([]orphan, error) {
	changes, _ := u.reader.Changes(ctx, commit) // search has loaded them
	committed := timeOf(u.order(commit))
	var adopted []string
	for _, o := range orphans {
		if committed.Before(o.since) {
			continue
		}
		share, inherits, err := adopter.Share(commit, changes, o.Record.Anchors, o.evidence)
		if o.Record.Anchors = share; inherits {
			inherits, err = u.offer(ctx, o, commit)
		}
		if err != nil {
			return nil, err
		} else if inherits {
			adopted = append(adopted, o.Record.ID)
		}
	}
	if len(adopted) == 0 {
		return orphans, nil
	}
	for i, o := range orphans {
		if slices.Contains(adopted, o.Record.ID) {
			orphans[i].evidence = u.entries[o.Record.ID].sought(o.Copy)
		}
	}
	return slices.DeleteFunc(orphans, func(o orphan) bool { return len(o.evidence) == 0 }), nil
}

// offer puts an orphan on a commit that makes its change, unless that commit came
// first, lacks its lines or says the same already. It reports whether it did.
func (u *update) offer(ctx context.Context, o orphan, commit string) (bool, error) {
	dated := []orphan{o}
	if err := u.date(ctx, dated); err != nil {
		return false, err
	}
	o = dated[0]
	c, err := u.reader.Commit(ctx, commit)
	if err != nil || c.IsMerge() || c.Committed.Before(o.since) || u.repeats(commit, o.Record) {
		return false, err
	}
	if o.original {
		if earlier, err := u.reader.IsAncestor(ctx, commit, o.Commit); earlier || err != nil {
			return false, err
		}
	}
	if holds, err := anchor.Holds(ctx, u.reader, o.Record.Anchors, commit); !holds {
		return false, err
	}
	return true, u.inherit(ctx, o, c)
}

// repeats reports whether commit has the same decision under another id: it was
// recorded anew after a reset, or typed by hand and so has an id derived there.
func (u *update) repeats(commit string, r decision.Record) bool {
	return slices.ContainsFunc(u.idsOn(commit), func(id string) bool {
		return id != r.ID && slices.ContainsFunc(u.peek(id).all, func(c Copy) bool {
			return c.Commit == commit && c.Record.Text == r.Text && c.Has(InMessage|InNote)
		})
	})
}

func (u *update) inherit(ctx context.Context, o orphan, c history.Commit) error {
	e, heir := u.touch(o.Record.ID), copyOf(c)
	heir.order = u.order(c.ID)
	heir.Changed = decision.Anchors{Files: o.evidence}.Paths()
	if !anchor.HasLines(o.Record.Anchors) && !u.sameChange(ctx, o, c.ID) {
		o.Record.Guessed = true // its share of the heir's change is unknown
	}
	rest := slices.DeleteFunc(slices.Clone(e.all), func(k Copy) bool { return k.Commit == c.ID })
	here := slices.DeleteFunc(e.all, func(k Copy) bool { return k.Commit != c.ID })
	e.all = slices.Concat(rest, heir.mergeInto(here, o.Record, Adopted))
	u.addTo(keyCopies+commitKey(c.ID), e.ID)
	return u.linkBySubject(ctx, c.ID, heir.Subject)
}

func (u *update) sameChange(ctx context.Context, o orphan, commit string) bool {
	if !o.original {
		return false
	}
	before, err1 := u.netChange(ctx, o.Commit)
	after, err2 := u.netChange(ctx, commit)
	return err1 == nil && err2 == nil && before == after && before != 0
}

// unlessOffline excuses a partial clone that cannot fetch the files to compare.
// It answers without them, and that answer is kept out of the cache.
func (ix *Index) unlessOffline(ctx context.Context, err error) error {
	if err == nil || !ix.reader.Partial || ctx.Err() != nil || errors.Is(err, ErrUnbuilt) {
		return err
	}
	ix.provisional = true
	return nil
}
