package locate

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"math"
	"slices"
	"strings"
)

// ErrBehind means that there is more to do than the limit allows.
var ErrBehind = errors.New("the lines of the decisions have not been followed yet")

// Limit bounds the work of [Locator.Advance] by counts, which no load on the machine changes.
type Limit struct {
	Commits int
	Bytes   int64
}

// Unlimited lets all the work be done.
var Unlimited = Limit{math.MaxInt, math.MaxInt64}

// A stop is a commit to cross. Its id is in binary, because there may be a million.
type stop struct {
	order uint64
	id    string
}

// advance is one call of [Locator.Advance].
type advance struct {
	*Locator
	limit Limit
	// starts holds the tracks to follow from their commits, by commit. Following
	// holds the keys of those, and waiting the keys of the other new tracks.
	starts             map[string][]trackRef
	following, waiting map[TrackKey]bool
	// added holds the commits that no track has crossed.
	added map[string]bool
}

// Advance crosses the commits that were added, and follows the new tracks of
// the wanted decisions up to the head. It reports whether the store has changed.
// With [ErrBehind], all that is left stays to be done.
func (l *Locator) Advance(ctx context.Context, wanted func(id string) bool, limit Limit) (bool, error) {
	a := l.plan(wanted, limit)
	if len(a.added)+len(a.following) == 0 && (l.isAtHead() || !l.has(keyTrack)) {
		return false, nil
	}
	stops, err := a.stops(ctx)
	if err == nil {
		err = a.crossAll(stops)
	}
	if err == nil {
		err = l.moveHead()
	}
	if err != nil {
		return false, err
	}
	for commit := range a.added {
		l.db.Set(keyCommit+commit, "")
	}
	for key := range a.following {
		l.db.Set(keyNew+string(key), "")
	}
	return true, nil
}

func (l *Locator) plan(wanted func(id string) bool, limit Limit) *advance {
	a := &advance{
		Locator: l, limit: limit, starts: map[string][]trackRef{},
		following: map[TrackKey]bool{}, waiting: map[TrackKey]bool{}, added: map[string]bool{},
	}
	for commit := range l.db.Scan(keyCommit) {
		a.added[commit] = true
	}
	for key := range l.db.Scan(keyNew) {
		ref := l.ref(TrackKey(key))
		if !wanted(ref.id) {
			a.waiting[TrackKey(key)] = true
			continue
		}
		a.following[TrackKey(key)] = true
		a.starts[ref.commit] = append(a.starts[ref.commit], ref)
		if len(a.starts) > limit.Commits {
			break
		}
	}
	return a
}

// stops lists the commits to cross, parents first.
func (a *advance) stops(ctx context.Context) ([]stop, error) {
	if len(a.starts) > a.limit.Commits {
		return nil, ErrBehind
	}
	if !a.has(keyTrack) {
		return nil, nil
	}
	// All that follows an added commit was added too, and needs no looking for.
	since := uint64(math.MaxUint64)
	for commit := range a.starts {
		if !a.added[commit] {
			since = min(since, a.record.Order(commit))
		}
	}
	var stops []stop
	add := func(commit string, order uint64) {
		id, _ := hex.DecodeString(commit) // git gave it
		stops = append(stops, stop{order, string(id)})
	}
	for commit := range a.added {
		if order := a.record.Order(commit); order != 0 && order < since {
			add(commit, order)
		}
	}
	for commit, err := range a.git.Ancestors(ctx, a.head, func(commit string) bool { return a.record.Order(commit) >= since }) {
		if err != nil || len(stops) > a.limit.Commits {
			return nil, cmp.Or(err, ErrBehind)
		}
		add(commit, a.record.Order(commit))
	}
	if len(stops) > a.limit.Commits {
		return nil, ErrBehind
	}
	slices.SortFunc(stops, func(x, y stop) int { return cmp.Or(cmp.Compare(x.order, y.order), strings.Compare(x.id, y.id)) })
	return stops, nil
}

func (a *advance) crossAll(stops []stop) error {
	const atOnce = 64
	if a.Progress != nil && len(stops) > atOnce {
		defer a.Progress(-1)
	}
	readBefore, done := a.git.Files.Read, 0
	for batch := range slices.Chunk(stops, atOnce) {
		steps, err := a.read(batch)
		if err != nil {
			return err
		}
		for _, s := range steps {
			if a.git.Files.Read-readBefore > a.limit.Bytes {
				return ErrBehind
			}
			if err := a.cross(s); err != nil {
				return err
			}
		}
		done += len(batch)
		if a.Progress != nil && len(stops) > atOnce {
			a.Progress(done)
		}
	}
	return nil
}

// cross takes the places over one commit, and starts the tracks that it carries.
func (a *advance) cross(s step) error {
	wanted := func(key TrackKey) bool { return a.following[key] || a.added[s.ID] && !a.waiting[key] }
	x := a.newCrossing(s.Stored, s.order)
	for _, changes := range s.changes {
		patch := a.git.Files.Patch(changes)
		if err := x.carryAll(patch, wanted); err != nil {
			return err
		}
		if err := x.carryReverted(patch, wanted); err != nil {
			return err
		}
	}
	for _, ref := range a.starts[s.ID] {
		tracks := a.record.Tracks(ref.id)
		if i := slices.IndexFunc(tracks, func(t Track) bool { return t.Commit == s.ID }); i >= 0 {
			if err := x.start(tracks[i], s.changes[0]); err != nil {
				return err
			}
		}
	}
	x.save()
	return nil
}
