package pending

import (
	"maps"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// Commit is a commit that exists or is being made.
type Commit struct {
	Parent  string
	Changes []history.Change
	// Own is set if the user made it on the item's branch, after recording it.
	Own bool
	// Merge is set if most of its changes are those of another branch.
	Merge bool
}

// Match reports whether the item goes with commit. If so, it returns the
// anchors there, and the item with only those claims that are still open.
func (it Item) Match(reader *history.Reader, commit Commit) (*anchor.Draft, Item, error) {
	m := matcher{reader: reader, Commit: commit}
	m.Globs, m.Guessed = it.Record.Globs, it.Record.Guessed
	rest := it
	rest.Claims, rest.Placed = nil, true
	for _, c := range it.Claims {
		open, err := m.claim(c)
		if err != nil {
			return nil, it, err
		}
		if len(open.Lines)+len(open.Removed) > 0 {
			rest.Claims = append(rest.Claims, open)
		}
	}
	if it.Waiting() || it.Record.Retires != "" {
		if err := m.unclaimed(it); err != nil {
			return nil, it, err
		}
	}
	if !m.goes && (!commit.Merge || len(it.Claims) > 0) {
		return nil, it, nil
	}
	m.Older = m.Older || commit.Merge && !anchor.HasLines(m.Anchors) // else it would cover all that was merged in
	return &m.Draft, rest, nil
}

type matcher struct {
	anchor.Draft
	Commit
	reader *history.Reader
	// goes is set once anything binds the item to this commit.
	goes bool
}

// unclaimed anchors the files, folders and patterns that have no lines yet.
func (m *matcher) unclaimed(it Item) error {
	for _, f := range it.Record.Files {
		if slices.ContainsFunc(it.Claims, func(c Claim) bool { return c.Path == f.Path }) {
			continue
		}
		if err := m.wholePath(f); err != nil {
			return err
		}
	}
	for _, glob := range it.Record.Globs {
		m.goes = m.goes || m.Own && m.changes(func(path string) bool { return gitx.MatchGlob(glob, path) })
	}
	return nil
}

func (m *matcher) wholePath(f decision.File) error {
	m.goes = m.goes || m.Own && (f.Path == "." || m.changes(f.Covers))
	c, changed := m.changeOf(f.Path)
	if !changed || m.Merge {
		m.AddPath(f.Path)
		return nil
	}
	delta, err := m.reader.Delta(c)
	if err == nil {
		m.AddChange(c.Path, delta)
	}
	return err
}

func (m *matcher) changes(matches func(path string) bool) bool {
	return slices.ContainsFunc(m.Changes, func(c history.Change) bool {
		return c.Path != anchor.Export && (matches(c.Path) || matches(c.OldPath))
	})
}

func (m *matcher) changeOf(path string) (history.Change, bool) {
	if i := slices.IndexFunc(m.Changes, func(c history.Change) bool { return c.Path == path || c.OldPath == path }); i >= 0 {
		return m.Changes[i], true
	}
	return history.Change{}, false
}

// claim anchors the part of c that the commit holds, and returns the rest.
func (m *matcher) claim(c Claim) (Claim, error) {
	change, changed := m.changeOf(c.Path)
	if !changed && len(c.Lines) == 0 {
		return c, nil
	} else if !changed {
		return m.claimElsewhere(c)
	}
	delta, err := m.reader.Delta(change)
	switch {
	case err != nil:
		return c, err
	case delta.Opaque || len(c.Lines) > 0 && c.snapshot() == nil:
		return Claim{}, m.wholePath(decision.File{Path: c.Path})
	case len(c.Lines) == 0:
		return m.removal(c, change.Path, delta), nil
	}
	return m.lines(c, change.Path, delta, true), nil
}

// claimElsewhere serves a claim on a file that the commit does not change: its
// lines may be there already, or in the file that it was renamed to.
func (m *matcher) claimElsewhere(c Claim) (Claim, error) {
	const maxTried = 50
	blob, err := m.reader.Blob(m.Parent, c.Path)
	if text, _ := history.Lines(blob); err != nil || blob.ID != "" {
		return m.lines(c, c.Path, history.NewDelta(text, text), false), err
	}
	if _, exists := ReadFile(m.reader.Git.Root, c.Path); exists {
		return c, nil
	}
	for _, change := range m.Changes[:min(len(m.Changes), maxTried)] {
		delta, err := m.reader.Delta(change)
		if err != nil {
			return c, err
		}
		if h := m.hold(c, delta); 2*h.proof > c.distinctive(c.Lines) {
			return m.lines(c, change.Path, delta, true), nil
		}
	}
	return c, nil
}

func (m *matcher) removal(c Claim, path string, delta *history.Delta) Claim {
	left := without(c.Removed, removedPrints(delta))
	if gone := len(c.Removed) - len(left); gone == 0 || !m.Own && len(left) > 0 {
		return c
	}
	texts := slices.DeleteFunc(delta.Removed(), func(text string) bool {
		return !slices.Contains(c.Removed, source.Print(source.Key(text)))
	})
	if len(left) > 0 && !slices.ContainsFunc(texts, source.IsDistinctive) {
		return c
	}
	m.goes = m.AddRemoval(path, texts) || m.goes
	return Claim{}
}

// holding is what a version of a file holds of a claim.
type holding struct {
	// added and kept count in that version; missing counts in the snapshot.
	added, kept, missing []int
	// proof is the number of distinctive lines that were added unedited.
	proof int
}

func (m *matcher) hold(c Claim, delta *history.Delta) holding {
	var h holding
	found, links := map[int]bool{}, c.Follow(delta.New)
	aside := lazyAside(m.reader, c.Path)
	for _, line := range slices.Sorted(maps.Keys(links)) {
		link, added := links[line], delta.Diff().Added[line-1]
		switch {
		case link.Edited && (!added || aside()[source.Key(c.Line(link.From))]):
			continue // an older draft or a look-alike: the line itself is yet to come
		case !added:
			h.kept = append(h.kept, line)
		case !link.Edited && source.IsDistinctive(delta.New[line-1]):
			h.proof++
			fallthrough
		default:
			h.added = append(h.added, line)
		}
		for old := link.From; old <= link.To; old++ {
			found[old] = true
		}
	}
	h.missing = slices.DeleteFunc(slices.Clone(c.Lines), func(line int) bool { return found[line] || source.IsBlank(c.Line(line)) })
	return h
}

func (m *matcher) lines(c Claim, path string, delta *history.Delta, changed bool) Claim {
	h := m.hold(c, delta)
	complete := c.distinctive(h.missing) == 0 && len(h.missing) < len(h.added)+len(h.kept) || len(h.missing) == 0
	switch {
	case 2*h.proof > c.distinctive(c.Lines), h.proof > 0 && (m.Own && !m.byChance(c, h, delta) || c.inWorkTree(m.reader.Git.Root)):
		m.goes = true
	case complete && len(h.added) > 0 && (m.Own || c.inWorkTree(m.reader.Git.Root)):
		m.goes = true
	case len(h.missing) == 0 && len(h.added) == 0:
		m.goes = m.goes || m.Own && changed // lines that were committed before
	default:
		return c
	}
	lines := h.added
	if c.Named || len(lines) == 0 {
		lines = slices.Sorted(slices.Values(slices.Concat(h.added, h.kept)))
	}
	m.AddLines(path, delta, lines)
	c.Lines, c.Removed = h.missing, nil
	return c
}

// byChance reports whether a commit merely shares a few lines with a claim that
// is otherwise gone, and no definition's name ties the two together.
func (m *matcher) byChance(c Claim, h holding, delta *history.Delta) bool {
	aside := lazyAside(m.reader, c.Path)
	gone := slices.DeleteFunc(slices.Clone(h.missing), func(line int) bool { return aside()[source.Key(c.Line(line))] })
	others := slices.DeleteFunc(delta.Added(), func(line int) bool {
		return slices.Contains(h.added, line) || !source.IsDistinctive(delta.New[line-1])
	})
	return 3*c.distinctive(gone) >= 2*c.distinctive(c.Lines) && len(others) > h.proof && !c.inBlock(without(c.Lines, h.missing))
}
