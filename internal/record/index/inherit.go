package index

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/transfer"
)

// offer puts an orphan on a commit that was made of its own, unless that commit
// came first, lacks its lines or says the same already.
func (s *searcher) offer(ctx context.Context, o orphan, commit history.Commit) error {
	w, r, err := s.rewriteOf(ctx, o, commit)
	if err != nil || w.New == "" {
		return err
	}
	typed, isTyped := s.typedAgain(commit.ID, o)
	if !isTyped && s.repeats(commit.ID, r) {
		return nil
	}
	if o.clues.filtered != commit.ID {
		if earlier, err := s.cameBefore(ctx, commit, o); err != nil || earlier {
			return err
		}
		if w.Joined, err = s.mayBeJoined(o, commit.ID); err != nil {
			return err
		}
	}
	if o.clues.twin == "" {
		w.Old = commit.ID // it is gone, so its fingerprints must do
	}
	r, belongs, err := w.Carry(ctx, s.reader, r)
	if err != nil || !belongs || isTyped && !anchor.HasLines(r.Anchors) {
		return err
	}
	if isTyped {
		r.ID = typed
	}
	adopted := copyOf(commit)
	adopted.Guess = w.Trust == transfer.Guessed
	adopted.Changed = decision.Anchors{Files: o.sought}.Paths()
	if len(o.sought) == 0 {
		adopted.Changed = []string{"."}
	}
	return s.inherit(adopted, r)
}

// rewriteOf says how commit comes from the orphan's own. If it does not, the rewrite is zero.
func (s *searcher) rewriteOf(ctx context.Context, o orphan, commit history.Commit) (transfer.Rewrite, decision.Record, error) {
	w := transfer.Rewrite{Old: o.Commit, New: commit.ID, Trust: transfer.Told}
	r := o.Record
	c, err := s.reader.ChangeOf(commit.ID)
	switch {
	case err != nil || s.isTwin(o, commit):
		return w, r, err
	case o.clues.filtered == commit.ID:
		w.Old = commit.ID
		r.Anchors, err = transfer.Filtered(c, r.Anchors)
		return w, r, err
	}
	tip, proven, err := o.provenIn(ctx, c)
	if err != nil || !proven || commit.IsMerge() {
		return transfer.Rewrite{}, r, err
	}
	w.Trust = transfer.Guessed
	w.Via, err = s.pathTo(ctx, o.Commit, tip)
	return w, r, err
}

// provenIn reports whether c has the orphan's lines as they were recorded, or
// else as they are at the tip of a branch.
func (o orphan) provenIn(ctx context.Context, c *anchor.Change) (tip string, proven bool, err error) {
	for _, version := range append([]laterLines{{files: o.sought}}, o.clues.later...) {
		if proven, err := transfer.EvidenceOf(o.Record.Anchors, version.files, o.Commit).Proves(ctx, c); err != nil || proven {
			return version.tip, proven, err
		}
	}
	return "", false, nil
}

func (u *update) pathTo(ctx context.Context, commit, tip string) ([]string, error) {
	if tip == "" {
		return nil, nil
	}
	branches, err := u.reader.Branches(ctx, history.MostOnBranches, tip, "^"+commit)
	return branches.Path(commit, tip), err
}

// cameBefore goes by ancestry or, if the orphan's commit is gone, by the clocks.
func (u *update) cameBefore(ctx context.Context, commit history.Commit, o orphan) (bool, error) {
	old, err := u.reader.Present(ctx, []string{o.Commit})
	if err != nil || len(old) == 0 {
		return transfer.LongBefore(commit.Committed, o.Record.Date), err
	}
	return u.reader.IsAncestor(ctx, commit.ID, o.Commit)
}

// mayBeJoined matters only to a record that names no lines, and so claims a whole change.
func (u *update) mayBeJoined(o orphan, commit string) (bool, error) {
	if anchor.HasLines(o.Record.Anchors) || o.clues.twin == "" {
		return true, nil
	}
	before, beforeErr := u.netChange(o.Commit)
	after, afterErr := u.netChange(commit)
	return before != after || before == 0, errors.Join(beforeErr, afterErr)
}

// typedAgain returns the id under which a commit's message repeats an orphan that
// was typed by hand, if nothing there tells its lines yet.
func (u *update) typedAgain(commit string, o orphan) (string, bool) {
	if !transfer.Pinnable(o.Record.Anchors) {
		return "", false
	}
	isVague := func(c Copy) bool {
		return c.Commit == commit && c.Has(InMessage) && c.Record.Text == o.Record.Text && transfer.Pinnable(c.Record.Anchors)
	}
	for _, id := range u.idsOn(commit) {
		if slices.ContainsFunc(u.peek(id).all, isVague) {
			return id, true
		}
	}
	return "", false
}

// repeats reports whether commit has the decision in its note already, or under
// another id: it was recorded anew after a reset, or typed by hand and so has an
// id derived there.
func (u *update) repeats(commit string, r decision.Record) bool {
	return slices.ContainsFunc(u.idsOn(commit), func(id string) bool {
		e := u.peek(id)
		return slices.ContainsFunc(e.all, func(c Copy) bool {
			saysAsMuch := e.placesHere(c) || r.Placement.Elsewhere
			return c.Commit == commit && c.Record.Text == r.Text && saysAsMuch && (c.Has(InNote) || id != r.ID && c.Has(InMessage))
		})
	})
}

func (u *update) inherit(adopted Copy, r decision.Record) error {
	e := u.touch(r.ID)
	adopted.order = u.order(adopted.Commit)
	rest := slices.DeleteFunc(slices.Clone(e.all), func(k Copy) bool { return k.Commit == adopted.Commit })
	here := slices.DeleteFunc(e.all, func(k Copy) bool { return k.Commit != adopted.Commit })
	here = adopted.mergeInto(here, r, Adopted)
	here[0].Marks &^= InNote // what a note may say of it there is less than this
	e.all = slices.Concat(rest, here)
	u.addTo(keyCopies+commitKey(adopted.Commit), e.ID)
	return u.linkBySubject(adopted.Commit, adopted.Subject)
}
