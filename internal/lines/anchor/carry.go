package anchor

import (
	"cmp"
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// Rewrite is git's word that one commit became another.
type Rewrite struct {
	Old, New string
	// Sure is set when there is no doubt of it. Otherwise the contents must
	// bear it out, because git also maps a skipped commit to its neighbour.
	Sure bool
	// Joined is set when other commits went into the new one too.
	Joined bool
}

// Carry moves a record of the old commit to the new one. It reports false if
// the new commit does not hold the record's lines.
func (w Rewrite) Carry(ctx context.Context, reader *history.Reader, r decision.Record) (decision.Record, bool, error) {
	changes, err := reader.Changes(ctx, w.New)
	if err != nil || r.Raw != "" {
		return r, w.Sure, err
	}
	c := carrier{Rewrite: w, reader: reader, changes: changes, older: r.Older}
	c.Globs, c.Guessed, c.Abridged = r.Globs, r.Guessed || w.Joined && !HasLines(r.Anchors), r.Abridged
	for _, f := range r.Files {
		if err := c.carryFile(ctx, f); err != nil {
			return r, false, err
		}
	}
	if c.sought && !c.held {
		return r, false, nil
	}
	if !w.Sure && !c.proven {
		if ok, err := w.borneOut(ctx, reader, changes); !ok {
			return r, false, err
		}
	}
	r, err = c.Note(reader, r, changes)
	return r, err == nil, err
}

// borneOut reports whether the new commit makes the change of the old one.
func (w Rewrite) borneOut(ctx context.Context, reader *history.Reader, changes []history.Change) (bool, error) {
	before, err := reader.Changes(ctx, w.Old)
	if err != nil {
		return false, err
	}
	same := func(b history.Change) bool {
		return b.Path == Export || slices.ContainsFunc(changes, func(c history.Change) bool { return c.Path == b.Path && c.New == b.New })
	}
	if !slices.ContainsFunc(before, func(b history.Change) bool { return !same(b) }) {
		return true, nil
	}
	witness, err := Witness(reader, before)
	if err != nil {
		return false, err
	}
	return NewAdopter(reader).Makes(w.New, changes, witness)
}

type carrier struct {
	Draft
	Rewrite
	reader  *history.Reader
	changes []history.Change
	older   bool
	// sought: the record names lines. held: the new commit has some of them.
	// proven: it adds a distinctive one unchanged.
	sought, held, proven bool
}

func (c *carrier) carryFile(ctx context.Context, f decision.File) error {
	if len(f.Spans) == 0 {
		c.Files = append(c.Files, f)
		return nil
	}
	c.sought = true
	before, err := c.reader.DeltaAt(ctx, c.Old, f.Path)
	if err != nil {
		return err
	}
	paths, err := c.successors(f)
	for _, path := range paths {
		after, err := c.reader.DeltaAt(ctx, c.New, path)
		if err != nil {
			return err
		}
		if after == nil {
			continue
		}
		// With no such file in the old commit either, it was renamed in an earlier rewrite.
		had, err := locateIn(c.reader, c.Old, f, cmp.Or(before, after))
		if err != nil || c.carryLines(f, had, path, cmp.Or(before, after), after) {
			return err
		}
	}
	return err
}

// successors lists where the file may be now: where it was or, if it is gone,
// in any file that the new commit changes.
func (c *carrier) successors(f decision.File) ([]string, error) {
	const maxTried = 50
	if kind, err := c.reader.Kind(c.New, f.Path); kind != "" || err != nil {
		return []string{f.Path}, err
	}
	var paths []string
	for _, change := range c.changes[:min(len(c.changes), maxTried)] {
		paths = append(paths, change.Path)
	}
	return paths, nil
}

func (c *carrier) carryLines(f decision.File, had Lines, path string, before, after *history.Delta) bool {
	var same, edited []int
	proven := false
	for i, link := range compare.Match(before.New, after.New) {
		added := after.Diff().Added[i]
		switch {
		case had[link.From] < Altered || !added && before.Diff().Added[link.From-1] && !c.older:
		case link.Edited || had[link.From] == Altered:
			edited = append(edited, i+1)
		default:
			same = append(same, i+1)
			proven = proven || added && source.IsDistinctive(after.New[i])
		}
	}
	if path != f.Path && !proven {
		return false
	}
	held := c.AddLines(path, after, same)
	if spans := spansOf(edited, after.Keys); len(spans) > 0 {
		for i := range spans {
			spans[i].Hash = alteredHash
		}
		c.add(decision.File{Path: path, Spans: spans}, nil)
		held = true
	}
	c.held, c.proven = c.held || held, c.proven || proven
	return held
}
