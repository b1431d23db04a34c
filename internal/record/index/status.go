package index

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
)

// touch returns the entry of id, to be changed and stored again.
func (u *update) touch(id string) *Entry {
	e := u.entries[id]
	if e == nil {
		e = u.Entry(id)
		u.entries[id] = e
		if len(e.all) > 0 {
			u.before[id] = u.Entry(id)
		}
	}
	return e
}

func (u *update) peek(id string) *Entry {
	if e := u.entries[id]; e != nil {
		return e
	}
	return u.Entry(id)
}

// storeEntries stores the entries that were touched and those that they are
// linked to, each with its new status.
func (u *update) storeEntries() error {
	if err := u.findSpared(); err != nil {
		return err
	}
	l := u.links()
	for _, id := range l.touched {
		u.entries[id].derive()
		u.relink(id)
	}
	for queue := slices.Clone(l.touched); len(queue) > 0; queue = queue[1:] {
		for _, id := range l.neighbours(queue[0]) {
			if u.entries[id] == nil {
				u.touch(id)
				queue = append(queue, id)
			}
		}
	}
	for _, e := range u.entries {
		l.setStatus(e)
	}
	for id, e := range u.entries {
		u.store(u.before[id], e)
	}
	clear(u.entries)
	clear(u.before)
	return nil
}

func (u *update) relink(id string) {
	if old := u.before[id]; old != nil {
		for _, target := range old.Targets() {
			u.db.Set(keyReferrers+target+"\x00"+id, "")
		}
	}
	for _, target := range u.entries[id].Targets() {
		u.db.Set(keyReferrers+target+"\x00"+id, present)
	}
}

// ownStatus is the status that an entry has if no other record ends it.
func (ix *Index) ownStatus(e *Entry) decision.Status {
	var status decision.Status
	for _, c := range e.Copies {
		switch {
		case c.Has(Queued):
			status = decision.Pending
		case c.Has(Exported) || !ix.reverted(e.ID, c):
			return decision.Active
		default:
			status = decision.Reverted
		}
	}
	return status
}

func (l *links) setStatus(e *Entry) {
	*e = Entry{Record: e.Record, Copies: e.Copies, all: e.all, status: l.ownStatus(e)}
	if !e.status.InForce() {
		return
	}
	for _, id := range l.namedBy[e.ID] {
		switch other := l.peek(id); {
		case !l.ends(other, e.ID):
		case other.IsEvent():
			e.status = decision.Retired
			e.RetiredBecause = other.Because
		case other.rank() >= e.rank() && l.cycles.joins(e.ID, id):
			e.Cyclic = true
		default:
			e.SupersededBy = append(e.SupersededBy, id)
		}
	}
	if len(e.SupersededBy) > 0 {
		e.status = decision.Superseded
	}
	e.suspect = len(l.targets(e)) < len(e.Targets()) || e.Cyclic || len(e.SupersededBy) > 1
}
