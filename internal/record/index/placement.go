package index

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/anchor"
)

// A commit may carry a record and not be what it is about: the record only travels
// in its message, or an edit has since moved it or replaced its anchors. Such a
// copy keeps the decision in force, but gives way to any that says where it is.

// latestPlaced returns a copy with the anchors of the last edit that replaced them.
func (e *Entry) latestPlaced() (latest decision.Record) {
	for _, c := range e.all {
		if c.Record.Placement.Revision > latest.Placement.Revision {
			latest = c.Record
		}
	}
	return latest
}

// placesHere reports whether the anchors of c say where the decision is.
func (e *Entry) placesHere(c Copy) bool {
	return !c.Record.Placement.Elsewhere && !e.isReplaced(c)
}

func (e *Entry) isReplaced(c Copy) bool { return c.Record.Placement.Revision < e.Placement.Revision }

// withoutPassengers returns the copies that place the decision. If no commit has
// one, it returns them all, with the latest paths and no lines. It changes copies.
func (e *Entry) withoutPassengers(copies []Copy, latest decision.Record) []Copy {
	if slices.ContainsFunc(copies, func(c Copy) bool { return c.Commit != "" && e.placesHere(c) }) {
		return slices.DeleteFunc(copies, func(c Copy) bool { return !e.placesHere(c) })
	}
	for i, c := range copies {
		if e.isReplaced(c) {
			passenger := anchor.Elsewhere(latest)
			copies[i].Record.Anchors, copies[i].Record.Placement = passenger.Anchors, passenger.Placement
		}
	}
	return copies
}

// Displaced reports whether the decision counts here, but is about a commit that HEAD does not reach.
func (e *Entry) Displaced() bool {
	return len(e.Copies) > 0 && !slices.ContainsFunc(e.Copies, e.placesHere) && slices.ContainsFunc(e.StrandedOn(), e.placesHere)
}

// Carried is an entry, with how one commit carries it.
type Carried struct {
	*Entry
	// Kept is set if the commit changes its lines, and says that it still holds.
	Kept bool
	// Placed is set if it is about that commit.
	Placed bool
}

// CarriedBy returns all the records of a commit, also its events and those that only travel with it.
func (ix *Index) CarriedBy(commit string) (carried []Carried) {
	for _, id := range ix.idsOn(commit) {
		e := ix.Entry(id)
		isHere := func(c Copy) bool { return c.Commit == commit }
		if i := slices.IndexFunc(e.all, isHere); i >= 0 {
			carried = append(carried, Carried{Entry: e, Kept: e.all[i].Record.Placement.Kept, Placed: slices.ContainsFunc(e.Copies, isHere)})
		}
	}
	return carried
}
