package record

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/trailer"
)

// rescope returns the items that replace what a decision is about, or move it.
// The anchors that its commits have so far stay stored, and no longer count.
func rescope(ctx context.Context, s *session.Session, old current, r decision.Record, edit Correction) ([]pending.Item, string, error) {
	committed := committedCopies(old.Entry)
	if len(committed) > 0 {
		r.Placement.Revision = r.Revision
	}
	only := slices.Concat(edit.Only, edit.Files)
	switch {
	case edit.Commit != "":
		it, err := move(ctx, s, old, r, edit)
		return described(ctx, s, it, err)
	case old.lost:
		return reattach(ctx, s, r, only)
	case len(committed) > 0:
		return narrow(ctx, s, committed, r, only)
	case len(old.queued) == 0:
		return nil, "", errBeyondCutOff
	}
	it, err := chooseCommit(ctx, s, r, Note{Files: only, Next: true}, history.Identity{})
	return described(ctx, s, it, err)
}

var errBeyondCutOff = errors.New(`the decision's commit lies beyond this shallow clone: run "git fetch --unshallow" first`)

func described(ctx context.Context, s *session.Session, it pending.Item, err error) ([]pending.Item, string, error) {
	if err != nil {
		return nil, "", err
	}
	where, err := describe(ctx, s, it)
	return []pending.Item{it}, where, err
}

// narrow ties a decision to other parts of the commits that have it. In a file
// that is named without lines, it keeps those that it has.
func narrow(ctx context.Context, s *session.Session, copies []index.Copy, r decision.Record, only []string) ([]pending.Item, string, error) {
	sc, err := readScope(s, only, "")
	if err != nil {
		return nil, "", err
	}
	var items []pending.Item
	rest := sc
	for _, c := range copies {
		it := s.NewItem(r)
		it.Commit = c.Commit
		it.Record.Placement.Kept = c.Record.Placement.Kept
		var served []string
		if it.Record.Anchors, served, err = retained(s, c, sc); err != nil {
			return nil, "", err
		}
		if len(served) > 0 {
			items = append(items, it)
			rest = rest.without(served)
		}
	}
	if !rest.empty() {
		it, err := onOwnCommit(ctx, s, copies, r, rest)
		if err != nil {
			return nil, "", err
		}
		items = addItem(items, it)
	}
	return items, correctedIn(items), nil
}

// retained returns the lines that a copy has in the files which sc names as a
// whole, and the present names of those.
func retained(s *session.Session, c index.Copy, sc scope) (kept decision.Anchors, served []string, err error) {
	kept = decision.Anchors{Older: c.Record.Older, Witness: c.Record.Witness}
	for _, t := range sc.targets {
		path, err := pathThen(s, t.Path, c.Commit)
		if err != nil {
			return kept, nil, err
		}
		own := decision.Anchors{Files: lists.Filter(c.Record.Files, func(f decision.File) bool { return f.Path == path })}
		if t.Selector == "" && anchor.HasLines(own) {
			kept.Files, served = append(kept.Files, own.Files...), append(served, t.Path)
		}
	}
	return kept, served, nil
}

// addItem joins it to the item for the same commit, if there is one.
func addItem(items []pending.Item, it pending.Item) []pending.Item {
	i := slices.IndexFunc(items, func(other pending.Item) bool { return other.Commit == it.Commit })
	if i < 0 {
		return append(items, it)
	}
	items[i].Record = trailer.Merge(items[i].Record, it.Record)
	return items
}

// onOwnCommit anchors r on the first of its commits that changed any of sc and has
// those lines, or else on the first that has them.
func onOwnCommit(ctx context.Context, s *session.Session, copies []index.Copy, r decision.Record, sc scope) (pending.Item, error) {
	var changing, others []string
	for _, c := range copies {
		changes, err := s.Reader.Changes(ctx, c.Commit)
		if err != nil {
			return pending.Item{}, err
		}
		if slices.ContainsFunc(changes, sc.covers) {
			changing = append(changing, c.Commit)
		} else {
			others = append(others, c.Commit)
		}
	}
	var failure error
	for _, commit := range append(changing, others...) {
		then, err := asInCommit(s, sc, commit)
		if err == nil {
			return onCommit(s, r, then, commit)
		}
		failure = cmp.Or(failure, err)
	}
	return pending.Item{}, failure
}
