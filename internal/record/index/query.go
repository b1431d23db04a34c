package index

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/cache"
)

// Entry returns what is known of id. It has no copies if id counts for nothing here.
func (ix *Index) Entry(id string) *Entry {
	e := &Entry{}
	e.ID = id
	if value := ix.db.Get(keyEntry + id); value != "" {
		cache.Decode(value, e.describe)
		e.derive()
	}
	return e
}

// Stranded reports whether the id is known only from commits that HEAD does not reach.
func (e *Entry) Stranded() bool { return len(e.Copies) == 0 && len(e.all) > 0 }

// Entries yields every decision that counts here, by id. For the whole record
// it is faster than [Index.Newest].
func (ix *Index) Entries(idPrefix string) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for rest, value := range ix.db.Scan(keyEntry + idPrefix) {
			e := &Entry{}
			e.ID = idPrefix + rest
			if e.decodeDecision(value) && !yield(e) {
				return
			}
		}
	}
}

// Skim is like [Index.Entries] for the whole record, but reuses its memory:
// nothing in an entry stays valid after the next, not even a string.
func (ix *Index) Skim() iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		var e Entry
		for id, value := range ix.db.Sweep(keyEntry) {
			e.ID = id
			if e.decodeDecision(value) && !yield(&e) {
				return
			}
		}
	}
}

// decodeDecision reports whether value is that of a decision that counts here.
func (e *Entry) decodeDecision(value string) bool {
	cache.Decode(value, e.describe)
	if e.status == "" {
		return false
	}
	e.derive()
	return !e.IsEvent()
}

// Newest yields every decision that counts here, newest first.
func (ix *Index) Newest() iter.Seq[Ref] { return ix.scanRefs(keyNewest) }

// ProjectWide yields the decisions about the whole project, newest first.
func (ix *Index) ProjectWide() iter.Seq[Ref] { return ix.scanRefs(keyPath + ".\x00") }

func (ix *Index) scanRefs(prefix string) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for key, value := range ix.db.Scan(prefix) {
			if !yield(parseRef(key, value)) {
				return
			}
		}
	}
}

// OnCommit returns the decisions that a reachable commit carries.
func (ix *Index) OnCommit(commit string) []*Entry {
	var entries []*Entry
	for _, c := range ix.CarriedBy(commit) {
		if c.Placed && !c.IsEvent() {
			entries = append(entries, c.Entry)
		}
	}
	return entries
}

// Reaches reports whether commit is reachable from HEAD.
func (ix *Index) Reaches(commit string) bool { return ix.order(commit) != 0 }

// CompareAge orders two reachable commits, the older first.
func (ix *Index) CompareAge(a, b string) int { return cmp.Compare(ix.order(a), ix.order(b)) }

// Empty reports whether no decision counts here.
func (ix *Index) Empty() bool { return !ix.hasPrefix(keyNewest) }

// InForce counts the decisions that are in force on a given day.
func (ix *Index) InForce(now time.Time) int {
	count := ix.state.inForce
	for key := range ix.db.Scan(keyExpiry) {
		if !expired(key, now) {
			break
		}
		count--
	}
	return count
}

// Digest changes whenever anything changes that the export shows.
func (ix *Index) Digest() uint64 { return ix.state.digest }

// Unnoted yields the entries that have a copy for which [Copy.Unnoted] holds.
func (ix *Index) Unnoted() iter.Seq[*Entry] { return ix.marked(keyUnnoted) }

// Suspects yields the entries that name an unknown id, stand in a cycle or have
// several successors.
func (ix *Index) Suspects() iter.Seq[*Entry] { return ix.marked(keySuspect) }

func (ix *Index) marked(prefix string) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for id := range ix.db.Scan(prefix) {
			if !yield(ix.Entry(id)) {
				return
			}
		}
	}
}

// Damage is something in the history that could not be read.
type Damage struct {
	Text string
	// Note is the commit whose note holds it, and empty if a message does.
	Note string
}

// Damages yields what could not be read.
func (ix *Index) Damages() iter.Seq[Damage] {
	return func(yield func(Damage) bool) {
		for _, value := range ix.db.Scan(keyWarning) {
			note, text, _ := strings.Cut(value, "\x00")
			if !yield(Damage{Text: text, Note: note}) {
				return
			}
		}
	}
}

// AsElsewhere returns a stranded entry as the branches that have it see it.
func (e *Entry) AsElsewhere() *Entry {
	seen := *e
	seen.Copies = e.all
	seen.status = decision.Active
	return &seen
}

// EverRetired reports whether any known record retires id, whether or not it counts here.
func (ix *Index) EverRetired(id string) bool {
	return slices.ContainsFunc(ix.referrers(id), func(other string) bool { return ix.Entry(other).IsEvent() })
}
