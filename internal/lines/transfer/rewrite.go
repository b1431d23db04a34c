package transfer

import (
	"cmp"
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/anchor"
)

// Trust says how sure it is that one commit became another.
type Trust int

// The degrees of trust.
const (
	// Mapped commits must bear it out by their content, because git also maps a
	// skipped commit to its neighbour.
	Mapped Trust = iota
	// Guessed commits have borne it out already, and get just what they have.
	Guessed
	// Told leaves no doubt, so the decision stays even on lines that were rewritten.
	Told
)

// A Rewrite is one commit that became another.
type Rewrite struct {
	Old, New string
	// Via lists the later commits that went into the new one too, the oldest first.
	Via   []string
	Trust Trust
	// Joined is set if the new commit may also hold other work.
	Joined bool
}

// Carry returns a record of the old commit with its anchors in the new one. It
// reports false, and changes nothing, if the record does not belong there. Where
// commits are joined, a record that names no lines gets those that its own wrote.
func (w Rewrite) Carry(ctx context.Context, reader *anchor.Reader, r decision.Record) (decision.Record, bool, error) {
	if r.Raw != "" {
		return r, w.Trust != Mapped, nil
	}
	if w.Joined && w.Old != w.New && Pinnable(r.Anchors) {
		if carried, belongs, err := w.carryPinned(ctx, reader, r); err != nil || belongs {
			return carried, belongs, err
		}
	}
	return w.carry(ctx, reader, r)
}

func (w Rewrite) carryPinned(ctx context.Context, reader *anchor.Reader, r decision.Record) (decision.Record, bool, error) {
	anchors, pinned, err := pin(reader, r.Anchors, w.Old)
	if err != nil || !pinned {
		return r, false, err
	}
	r.Anchors = anchors
	return w.carry(ctx, reader, r)
}

func (w Rewrite) carry(ctx context.Context, reader *anchor.Reader, r decision.Record) (decision.Record, bool, error) {
	c, err := reader.ChangeOf(w.New)
	if err != nil {
		return r, false, err
	}
	result, err := w.follow(c, r.Anchors)
	if err != nil || len(result) == 0 && hasRanges(r.Anchors) {
		return r, false, err
	}
	if w.Trust == Mapped {
		if borne, err := w.isBorneOut(ctx, c, result); err != nil || !borne {
			return r, false, err
		}
	}
	draft := w.draftUnranged(c, r.Anchors)
	if err := result.Anchor(draft, c); err != nil {
		return r, false, err
	}
	carried, err := draft.Note(c, r)
	return carried, err == nil, err
}

func hasRanges(a decision.Anchors) bool {
	return slices.ContainsFunc(a.Files, func(f decision.File) bool { return len(f.Spans) > 0 })
}

// draftUnranged starts a draft with all of a but its ranges.
func (w Rewrite) draftUnranged(c *anchor.Change, a decision.Anchors) *anchor.Draft {
	draft := &anchor.Draft{}
	draft.Globs = a.Globs
	draft.Abridged = a.Abridged
	draft.Guessed = a.Guessed || w.Joined && !anchor.HasLines(a)
	draft.Older = a.Older && !anchor.HasLines(a)
	draft.Files = slices.DeleteFunc(slices.Clone(a.Files), func(f decision.File) bool {
		return len(f.Spans) > 0 || f.Removal && w.Trust == Guessed && hasRanges(a) && !c.Touches(f.Path)
	})
	return draft
}

// follow goes straight to the new commit and, if that loses or edits lines, also
// by way of the later commits. Without the old commit, fingerprints must do.
func (w Rewrite) follow(c *anchor.Change, a decision.Anchors) (Result, error) {
	reader := c.Reader
	s, err := SourceOf(reader, a, w.Old)
	if err == nil && len(s.Lines) == 0 {
		s, err = SourceOf(reader, a, w.New)
	}
	if err != nil || len(s.Lines) == 0 {
		return nil, err
	}
	straight, err := w.land(s, c)
	if err != nil || len(w.Via) == 0 || len(straight.Where(Landing.IsIntact).Missing(s)) == 0 {
		return straight, err
	}
	if s, err = s.Through(reader, w.Via); err != nil {
		return nil, err
	}
	stepwise, err := w.land(s, c)
	if cmp.Or(countUnedited(stepwise)-countUnedited(straight), len(stepwise.Lines())-len(straight.Lines())) >= 0 {
		return stepwise, err
	}
	return straight, err
}

func countUnedited(r Result) int {
	return len(slices.DeleteFunc(r.Lines(), func(l Line) bool { return l.Edited }))
}

// land leaves out the lines that the old commit wrote and the new one found there.
func (w Rewrite) land(s Source, c *anchor.Change) (Result, error) {
	follow := s.To
	if w.Trust == Told {
		follow = s.toRewritten
	}
	result, err := follow(c)
	result = result.Where(func(l Landing) bool { return l.Added || l.From.Older })
	if !s.arrives(result) {
		return nil, err
	}
	return result, err
}
