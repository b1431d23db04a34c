package index

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/locate"
)

// Need says which decisions a caller wants to find the lines of.
type Need int

// The needs.
const (
	NoLines Need = iota
	// SomeLines are those of the decisions that it will name to [Index.Follow].
	SomeLines
	// AllLines is for a question about a path, to which any decision may have moved.
	AllLines
)

// How much following is done for a hook, and how much for a caller that needs
// only some decisions, before the rest is left to the background.
var (
	hurriedFollowing = locate.Limit{Commits: 200, Bytes: 4 << 20}
	shortFollowing   = locate.Limit{Commits: 2000, Bytes: 8 << 20}
)

// Tracks returns the tracks of e, one for each commit that carries it.
func (ix *Index) Tracks(e *Entry) []locate.Track {
	if e == nil || e.IsEvent() {
		return nil
	}
	var tracks []locate.Track
	for _, c := range e.Copies {
		if c.Commit != "" {
			tracks = append(tracks, ix.track(e.ID, c))
		}
	}
	return tracks
}

func (ix *Index) track(id string, c Copy) locate.Track {
	return locate.Track{ID: id, Commit: c.Commit, Anchors: c.Record.Anchors, Joined: c.Has(Squashed), CutOff: slices.Contains(ix.refs.Shallow, c.Commit)}
}

// followed is the index as its locator sees it.
type followed struct{ *Index }

func (r followed) Order(commit string) uint64      { return r.order(commit) }
func (r followed) Tracks(id string) []locate.Track { return r.Index.Tracks(r.Entry(id)) }

func (ix *Index) newLocator() *locate.Locator {
	l := locate.New(ix.db, ix.reader, followed{ix}, ix.refs.Head)
	l.Progress = func(done int) { ix.progress("Following lines", done) }
	return l
}

// followAll does what the caller's need is worth of the work that the locator
// has left. A partial clone follows only on demand, since it must fetch for that.
func (ix *Index) followAll(ctx context.Context) error {
	if ix.options.Need == NoLines || ix.reader.Partial {
		return nil
	}
	limit := locate.Unlimited
	if ix.options.Need == SomeLines {
		limit = shortFollowing
	}
	return ix.follow(ctx, func(string) bool { return true }, limit)
}

// Follow brings the lines of the wanted decisions up to date. For a hurried
// caller it may leave them as they are. A view of [Index.Lines] ends with it.
func (ix *Index) Follow(ctx context.Context, wanted func(id string) bool) error {
	if ix.options.Hurried && ix.reader.Partial {
		return nil
	}
	return ix.follow(ctx, wanted, locate.Unlimited)
}

func (ix *Index) follow(ctx context.Context, wanted func(id string) bool, limit locate.Limit) error {
	if ix.options.Hurried {
		limit = hurriedFollowing
	}
	changed, err := ix.Lines.Advance(ctx, wanted, limit)
	ix.unsaved = ix.unsaved || changed
	if errors.Is(err, locate.ErrBehind) {
		ix.Behind = true
		return nil
	}
	return err
}

// findSpared notes which of the touched decisions a partial revert has left in place.
func (u *update) findSpared() error {
	for _, id := range slices.Sorted(maps.Keys(u.entries)) {
		for _, c := range u.entries[id].all {
			if c.stranded() || c.Commit == "" {
				continue
			}
			for _, revert := range u.list(keyReverters + commitKey(c.Commit)) {
				spared, err := u.Lines.Spares(revert, u.track(id, c))
				if err != nil {
					return err
				}
				u.db.Set(sparedKey(id, c, revert), "")
				if spared {
					u.db.Set(sparedKey(id, c, revert), present)
				}
			}
		}
	}
	return nil
}

func sparedKey(id string, c Copy, revert string) string {
	return keySpared + commitKey(c.Commit) + revert + id
}

// reverted reports whether a revert that still stands has undone a copy of a decision.
func (ix *Index) reverted(id string, c Copy) bool {
	return slices.ContainsFunc(ix.list(keyReverters+commitKey(c.Commit)), func(revert string) bool {
		return !ix.Undone(revert) && ix.db.Get(sparedKey(id, c, revert)) == ""
	})
}
