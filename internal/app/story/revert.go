package story

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/record/message"
)

// mostReverts is how many reverts are told of several lines.
const mostReverts = 2

// addRevert adds a revert that still stands. One that reverts a revert rejects nothing.
func (t *Teller) addRevert(ctx context.Context, reverts []Pick, id string) ([]Pick, error) {
	pick := Pick{id, Reverted}
	if slices.Contains(reverts, pick) || t.Index.Undone(id) {
		return reverts, nil
	}
	c, err := t.Reader.Read(ctx, id)
	revert, isRevert := c.Revert()
	isRevert = isRevert || message.IsRevert(c.Subject(), c.Body())
	if !isRevert || strings.HasPrefix(revert.Subject, "Revert ") || t.Index.Reapplies(id) {
		return reverts, err
	}
	return append(reverts, pick), nil
}

// addRevertsIn adds the reverts that changed a path, and that isThere accepts.
func (t *Teller) addRevertsIn(ctx context.Context, reverts []Pick, path string, isThere func(id string) (bool, error)) ([]Pick, error) {
	ids, err := t.tracer.Reverts(ctx, t.Refs.Head, path)
	for _, id := range ids {
		if err != nil || len(reverts) >= mostReverts {
			break
		}
		var there bool
		if there, err = isThere(id); there && err == nil {
			reverts, err = t.addRevert(ctx, reverts, id)
		}
	}
	return reverts[:min(len(reverts), mostReverts)], err
}

// addRevertsAmong adds the reverts of changes among some lines of f. They may
// have left no line behind, if all that was tried was added.
func (t *Teller) addRevertsAmong(ctx context.Context, reverts []Pick, f *compare.File, first, last int) ([]Pick, error) {
	if kind, err := t.Reader.Kind(t.Refs.Head, f.Path); kind == "" || err != nil || t.Reader.Partial {
		return reverts, err
	}
	return t.addRevertsIn(ctx, reverts, f.Path, func(id string) (bool, error) { return t.tracer.ChangedAmong(id, f, first, last) })
}
