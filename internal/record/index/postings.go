package index

import (
	"slices"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/cache"
)

// Ref stands for a decision in a list, and says enough to sort and to filter it
// without reading its [Entry].
type Ref struct {
	ID string
	// Rank sorts the newest first.
	Rank string

	stands  bool
	expires string
}

// InForce reports whether the decision is in force on a given day.
func (r Ref) InForce(now time.Time) bool { return r.stands && !expired(r.expires, now) }

// Date returns when the decision was recorded.
func (r Ref) Date() time.Time { return time.Unix(int64(^decodeNumber(r.Rank)), 0) }

const rankSize = 16

// IDOf returns the id of the decision that has this [Ref.Rank].
func IDOf(rank string) string { return rank[rankSize:] }

func (r *Ref) describe(c *cache.Codec) {
	c.Flag(&r.stands)
	c.Text(&r.expires)
}

// parseRef reads the end of a key, which is a rank and an id, and its value.
func parseRef(key, value string) Ref {
	r := Ref{ID: IDOf(key), Rank: key}
	cache.Decode(value, r.describe)
	return r
}

// Ref returns what stands for e in a list.
func (e *Entry) Ref() Ref {
	return Ref{ID: e.ID, Rank: e.rank(), stands: e.status.InForce(), expires: e.Expires}
}

// rank orders by date, then by commit, then by id.
func (e *Entry) rank() string {
	var order uint64
	if len(e.Copies) > 0 {
		order = e.Copies[0].order
	}
	_, date := e.Recorded()
	return descending(uint64(max(date.Unix(), 0))) + descending(order) + e.ID
}

// store replaces old, which may be nil, by e, with all that points to it.
func (u *update) store(old, e *Entry) {
	u.Lines.Replace(u.Tracks(old), u.Tracks(e))
	u.storeGist(old, e)
	if old != nil {
		old.postings(func(key, _ string) { u.db.Set(key, "") })
		u.state.count(old, -1)
	}
	if len(e.all) > 0 {
		e.postings(u.db.Set)
		u.db.Set(keyEntry+e.ID, cache.Encode(e.describe))
		u.state.count(e, +1)
	} else {
		u.db.Set(keyEntry+e.ID, "")
	}
}

func (e *Entry) postings(set func(key, value string)) {
	mark := func(key string, holds bool) {
		if holds {
			set(key+e.ID, present)
		}
	}
	mark(keySuspect, e.suspect)
	postOrphans(e, set)
	mark(keyUnnoted, slices.ContainsFunc(e.Copies, Copy.Unnoted))
	if e.status == "" || e.IsEvent() {
		return
	}
	ref := e.Ref()
	rank, value := ref.Rank, cache.Encode(ref.describe)
	set(keyNewest+rank, value)
	if day, ok := lastDay(e.Expires); ok && ref.stands {
		set(keyExpiry+day+e.ID, present)
	}
	for _, c := range e.Copies {
		for _, path := range c.Paths() {
			set(keyPath+path+"\x00"+rank, value)
		}
		for _, glob := range c.Record.Globs {
			set(keyGlob+glob+"\x00"+rank, value)
		}
	}
}

// Unnoted reports whether the copy belongs in its commit's note, and is not there.
func (c Copy) Unnoted() bool { return c.Has(InMessage|Adopted) && !c.Has(InNote) }

// count adds e to the totals, or takes it out.
func (s *state) count(e *Entry, sign int) {
	if e.IsEvent() || e.status == "" || e.status == decision.Reverted {
		return
	}
	if e.status.InForce() {
		s.inForce += sign
	}
	paths, globs := e.Where()
	shown := decision.Record{ID: e.ID, Body: e.Body, Anchors: decision.Anchors{Globs: globs}}
	shown.Author, shown.Date = e.Recorded()
	facts := []string{cache.Encode(func(c *cache.Codec) { describeRecord(c, &shown) }), e.RetiredBecause}
	if !e.status.InForce() {
		facts = append(facts, string(e.status))
	}
	s.digest ^= hash(slices.Concat(facts, paths, e.SupersededBy)...)
}
