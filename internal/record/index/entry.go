package index

import (
	"cmp"
	"slices"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/sources"
	"github.com/gitwhy/git-why/trailer"
)

// Entry is all that is known of one id.
type Entry struct {
	// Record has the body that wins among all copies, the latest revision of their
	// anchors, and no anchors.
	decision.Record
	// Copies are those that count here, oldest first.
	Copies         []Copy
	SupersededBy   []string
	RetiredBecause string
	// Cyclic marks the newest of decisions that supersede one another, which stays in force.
	Cyclic bool

	all     []Copy
	status  decision.Status // regardless of expiry; empty if no copy counts
	suspect bool
}

// IsEvent reports whether the entry retires a decision instead of being one.
func (e *Entry) IsEvent() bool { return e.Retires != "" }

// Status returns the status on a given day.
func (e *Entry) Status(now time.Time) decision.Status {
	if e.status.InForce() && expired(e.Expires, now) {
		return decision.Expired
	}
	return e.status
}

func lastDay(expires string) (string, bool) {
	day, err := time.Parse("2006-1-2", expires[:min(len(expires), len(time.DateOnly))])
	return day.Format(time.DateOnly), err == nil
}

func expired(expires string, now time.Time) bool {
	if expires == "" {
		return false
	}
	day, ok := lastDay(expires)
	return ok && day < now.UTC().Format(time.DateOnly)
}

// Recorded returns the author and the date: the record's own, else its first commit's.
func (e *Entry) Recorded() (author string, date time.Time) {
	author, date = e.Author, e.Date
	if len(e.Copies) > 0 {
		author = cmp.Or(author, e.Copies[0].Author)
		if date.IsZero() {
			date = e.Copies[0].Authored
		}
	}
	return author, date.UTC()
}

// Where returns the paths and the globs of all copies, sorted.
func (e *Entry) Where() (paths, globs []string) {
	for _, c := range e.Copies {
		paths = append(paths, c.Paths()...)
		globs = append(globs, c.Record.Globs...)
	}
	slices.Sort(paths)
	slices.Sort(globs)
	return slices.Compact(paths), slices.Compact(globs)
}

// Targets lists the ids that the record supersedes or retires, as written.
func (e *Entry) Targets() []string {
	if e.IsEvent() {
		return []string{e.Retires}
	}
	return e.Supersedes
}

// derive fills Record and Copies in from all.
func (e *Entry) derive() {
	slices.SortFunc(e.all, func(a, b Copy) int { return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.Commit, b.Commit)) })
	counted := slices.IndexFunc(e.all, func(c Copy) bool { return !c.stranded() })
	if counted < 0 {
		counted = len(e.all)
	}
	best := decision.Record{ID: e.ID}
	for i, c := range e.all {
		switch {
		case i > 0 && c.Has(Foreign) && best.Revision == 0 && e.all[i-1].source == c.source:
			best = sources.All[c.source].Join(best, c.Record)
		case i == 0 || trailer.CompareBodies(c.Record, best) > 0:
			best = c.Record
		}
	}
	latest := e.latestPlaced()
	e.Record = decision.Record{ID: e.ID, Body: best.Body, Raw: best.Raw, Placement: decision.Placement{Revision: latest.Placement.Revision}}
	e.Copies = e.all[counted:]
	if len(e.all) > 1 {
		e.Copies = e.withoutPassengers(slices.Clone(e.Copies), latest)
		for i, c := range e.Copies {
			e.Copies[i].borrow(e.Sources(c))
		}
	}
}
