package locate

import (
	"hash/fnv"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// A Track is a decision as one commit carries it.
type Track struct {
	ID, Commit string
	Anchors    decision.Anchors
	// Joined is set if the commit joins the work of several, so that its change
	// says little about which lines are the decision's.
	Joined bool
	// CutOff is set if a shallow clone hides what the commit changed.
	CutOff bool
}

// A TrackKey names a track. It changes with the anchors, which outdates the old marks.
type TrackKey string

// Key returns the key of t.
func (t Track) Key() TrackKey {
	h := fnv.New64a()
	_, _ = h.Write([]byte(cache.Encode(func(c *cache.Codec) { // a hash takes everything
		a := &t.Anchors
		c.Text(&t.ID, &t.Commit, &a.Abridged)
		c.Flag(&t.Joined, &a.Older)
		c.Texts(&a.Globs)
		cache.Slice(c, &a.Files, func(f *decision.File) { DescribeFile(c, f) })
	})))
	return TrackKey(h.Sum(nil))
}

// DescribeFile describes an anchor for the cache.
func DescribeFile(c *cache.Codec, f *decision.File) {
	c.Text(&f.Path)
	c.Flag(&f.Removal)
	c.Texts(&f.Prints)
	cache.Slice(c, &f.Spans, func(s *decision.Span) {
		cache.Number(c, &s.From)
		cache.Number(c, &s.To)
		c.Text(&s.Hash)
	})
}

// trackRef is zero for a track that does not count.
type trackRef struct{ id, commit string }

func (r *trackRef) describe(c *cache.Codec) { c.Text(&r.id, &r.commit) }

func (l *Locator) ref(key TrackKey) trackRef {
	ref, known := l.counts[key]
	if !known {
		cache.DecodeCopy(l.db.Get(keyTrack+string(key)), ref.describe)
		l.counts[key] = ref
	}
	return ref
}

// Replace tells that the tracks of a decision have changed.
func (l *Locator) Replace(old, current []Track) {
	var kept []TrackKey
	for _, t := range current {
		key, ref := t.Key(), trackRef{t.ID, t.Commit}
		kept = append(kept, key)
		if !slices.ContainsFunc(old, func(o Track) bool { return o.Key() == key }) {
			l.db.Set(keyTrack+string(key), cache.Encode(ref.describe))
			l.db.Set(keyNew+string(key), present)
			delete(l.counts, key)
		}
	}
	for _, t := range old {
		if key := t.Key(); !slices.Contains(kept, key) {
			l.db.Set(keyTrack+string(key), "")
			l.db.Set(keyNew+string(key), "")
			delete(l.counts, key)
		}
	}
}

// A summary says what a track began with, and where to look for it.
type summary struct {
	// lines counts its lines by weight.
	lines tally
	// paths are all that it has ever had a place in.
	paths []string
}

type tally [compare.Essential + 1]int

func (s *summary) describe(c *cache.Codec) {
	for i := range s.lines {
		cache.Number(c, &s.lines[i])
	}
	c.Texts(&s.paths)
}

func (l *Locator) summary(key TrackKey) (s summary) {
	cache.Decode(l.db.Get(keySummary+string(key)), s.describe)
	return s
}

func (l *Locator) addPath(key TrackKey, path string) {
	s := l.summary(key)
	if !slices.Contains(s.paths, path) {
		s.paths = append(s.paths, path)
		l.db.Set(keySummary+string(key), cache.Encode(s.describe))
	}
}
