// Package locate says where the lines of a decision are now, and what has
// become of the rest. Every command asks here, so no two can disagree.
//
// A decision's lines are marked in the commit that carries it, and the marks are
// moved forward through each later commit by package compare. They are kept for
// every version of a file, under the id of its content. So any commit of the
// history can be asked about, a change of branch costs nothing, and a file that
// returns to an earlier content gets that content's marks back.
//
// No work here is bounded by a clock, so the load on the machine changes no answer.
package locate

import (
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/lines/anchor"
)

// The keys that a locator has in the store. They are capitals, to keep clear of the index's.
const (
	keyTrack   = "T" // track: its id and commit, while it counts
	keyNew     = "N" // track: it has yet to be followed
	keyCommit  = "Q" // commit: it has yet to be crossed
	keySummary = "S" // track: its [summary]
	keyPlaces  = "P" // path, NUL, blob, commit: the places that the commit found in that version
	keyHead    = "H" // the commit that keyFile describes
	keyFile    = "F" // path: its blob there
)

const present = "1"

// Record is what a locator needs to know of the decisions and their history.
type Record interface {
	// Order places a reachable commit after its parents, and is zero for any
	// other. The first 16 digits of its id are enough.
	Order(commit string) uint64
	// Tracks returns the tracks of a decision.
	Tracks(id string) []Track
}

// Locator keeps the places of all tracks up to date with one head. It is not
// safe for concurrent use.
type Locator struct {
	db     *cache.Store
	git    *anchor.Reader
	record Record
	head   string
	// Progress, if set, hears how many commits have been crossed, and then -1.
	Progress func(done int)

	// counts remembers the tracks that have been looked up, and marked the paths.
	counts map[TrackKey]trackRef
	marked map[string]bool
}

// New returns the locator whose state is in db. It does no work.
func New(db *cache.Store, git *anchor.Reader, record Record, head string) *Locator {
	return &Locator{db: db, git: git, record: record, head: head, counts: map[TrackKey]trackRef{}, marked: map[string]bool{}}
}

// AddCommit tells of a commit that has become reachable since the last [Locator.Advance].
func (l *Locator) AddCommit(id string) { l.db.Set(keyCommit+id, present) }

func (l *Locator) has(prefix string) bool {
	for range l.db.Scan(prefix) {
		return true
	}
	return false
}

// short is as much of an object's id as the store keeps.
func short(id string) string {
	const none = "----------------"
	if id == "" {
		return none
	}
	return id[:min(len(id), len(none))]
}
