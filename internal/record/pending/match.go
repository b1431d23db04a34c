package pending

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// Commit is a commit that exists or is being made.
type Commit struct {
	*anchor.Change
	// Own is set if the user made it on the item's branch, after recording it.
	Own bool
	// Merge is set if most of its changes are those of another branch.
	Merge bool
}

// Match reports whether the item goes with commit. If so, it returns the
// anchors there, and the item with only those claims that are still open.
func (it Item) Match(ctx context.Context, commit Commit) (*anchor.Draft, Item, error) {
	m := matcher{item: it, Commit: commit}
	m.draft.Globs = it.Record.Globs
	m.draft.Guessed = it.Record.Guessed
	rest := it
	rest.Claims = nil
	rest.Placed = true
	for _, c := range it.Claims {
		open, err := m.claim(ctx, c)
		if err != nil {
			return nil, it, err
		}
		if len(open.Lines)+len(open.Removed) > 0 {
			rest.Claims = append(rest.Claims, open)
		}
	}
	if it.Record.Placement.Elsewhere {
		m.draft.Anchors = it.Record.Anchors
		m.goes = commit.Own
	} else if it.Waiting() || it.Travels() {
		if err := m.unclaimed(); err != nil {
			return nil, it, err
		}
	}
	if !m.goes && (!commit.Merge || len(it.Claims) > 0) {
		return nil, it, nil
	}
	m.draft.Older = m.draft.Older || commit.Merge && !anchor.HasLines(m.draft.Anchors) // else it would cover all that was merged in
	return &m.draft, rest, nil
}

type matcher struct {
	Commit
	item  Item
	draft anchor.Draft
	// goes is set once anything binds the item to this commit.
	goes bool
}

// unclaimed anchors the files, folders and patterns that have no lines yet.
func (m *matcher) unclaimed() error {
	for _, f := range m.item.Record.Files {
		if m.item.HasClaim(f.Path) {
			continue
		}
		if err := m.wholePath(f); err != nil {
			return err
		}
	}
	for _, glob := range m.item.Record.Globs {
		m.goes = m.goes || m.Own && m.changes(func(path string) bool { return gitx.MatchGlob(glob, path) })
	}
	return nil
}

func (m *matcher) wholePath(f decision.File) error {
	m.goes = m.goes || m.Own && (f.Path == "." || m.changes(f.Covers))
	if !m.Touches(f.Path) || m.Merge {
		m.draft.AddPath(f.Path)
		return nil
	}
	path, err := m.NewPath(f.Path)
	if err != nil {
		return err
	}
	return m.draft.AddChange(m.Change, path, func(path string) bool { return anchor.Names(m.item.Record.Anchors, path) })
}

func (m *matcher) changes(matches func(path string) bool) bool {
	return slices.ContainsFunc(m.Paths(), func(path string) bool { return matches(path) && anchor.Names(m.item.Record.Anchors, path) })
}

// claim anchors the part of c that the commit holds, and returns the rest.
func (m *matcher) claim(ctx context.Context, c Claim) (Claim, error) {
	path, err := m.NewPath(c.Path)
	if err != nil {
		return c, err
	}
	if m.Touches(path) {
		delta, err := m.Delta(path)
		switch {
		case err != nil:
			return c, err
		case delta.Opaque || len(c.Lines) > 0 && c.snapshot().Lines == nil:
			return Claim{}, m.wholePath(decision.File{Path: c.Path})
		case len(c.Lines) == 0:
			return m.removal(c, path, delta), nil
		}
	}
	if len(c.Lines) == 0 {
		return c, nil
	}
	return m.lines(ctx, c, path)
}

func (m *matcher) removal(c Claim, path string, delta *source.Delta) Claim {
	left := without(c.Removed, removedPrints(delta))
	if len(left) == len(c.Removed) || !m.Own && len(left) > 0 {
		return c
	}
	claimed := map[string]bool{}
	for _, mark := range c.Removed {
		claimed[mark] = true
	}
	texts := slices.DeleteFunc(delta.Removed(), func(text string) bool { return !claimed[source.Print(source.Key(text))] })
	if len(left) > 0 && !slices.ContainsFunc(texts, source.IsDistinctive) {
		return c
	}
	m.goes = m.draft.AddRemoval(path, texts) || m.goes
	return Claim{}
}
