package index

import (
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
)

// minPrefix is the shortest prefix of an id that a record may refer to it by.
const minPrefix = 4

// touch returns the entry of id, to be changed and judged again.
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

// settle judges the entries that were touched and those that they are linked
// to, and stores them.
func (u *update) settle() {
	queue := slices.Collect(maps.Keys(u.entries))
	for _, id := range queue {
		u.entries[id].derive()
		u.relink(id)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, id := range u.linked(queue[0]) {
			if u.entries[id] == nil {
				u.touch(id)
				queue = append(queue, id)
			}
		}
	}
	for _, e := range u.entries {
		u.judge(e)
	}
	for id, e := range u.entries {
		u.store(u.before[id], e)
		delete(u.entries, id)
	}
}

func (u *update) relink(id string) {
	if old := u.before[id]; old != nil {
		for _, target := range old.Targets() {
			u.removeFrom(keyReferrers+target, id)
		}
	}
	for _, target := range u.entries[id].Targets() {
		u.addTo(keyReferrers+target, id)
	}
}

// linked returns the ids whose status or soundness may depend on this one.
func (u *update) linked(id string) []string {
	ids := u.referrers(id)
	for _, e := range []*Entry{u.before[id], u.entries[id]} {
		if e != nil {
			for _, target := range e.Targets() {
				ids = append(ids, u.matching(target)...)
			}
		}
	}
	return ids
}

// referrers returns the records that name id or a prefix of it.
func (ix *Index) referrers(id string) []string {
	var ids []string
	for n := min(minPrefix, len(id)); n <= len(id); n++ {
		ids = append(ids, ix.list(keyReferrers+id[:n])...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// matching returns the known ids that target may stand for.
func (u *update) matching(target string) []string {
	if len(u.peek(target).all) > 0 {
		return []string{target}
	}
	if len(target) < minPrefix {
		return nil
	}
	ids := map[string]bool{}
	for rest := range u.db.Scan(keyEntry + target) {
		ids[target+rest] = true
	}
	for id, e := range u.entries {
		if strings.HasPrefix(id, target) {
			ids[id] = len(e.all) > 0
		}
	}
	maps.DeleteFunc(ids, func(_ string, exists bool) bool { return !exists })
	return slices.Collect(maps.Keys(ids))
}

// resolve returns the ids that e supersedes or retires.
func (u *update) resolve(e *Entry) (ids []string, complete bool) {
	for _, target := range e.Targets() {
		if found := u.matching(target); len(found) == 1 && len(u.peek(found[0]).Copies) > 0 {
			ids = append(ids, found[0])
		}
	}
	return ids, len(ids) == len(e.Targets())
}

// presence is the status that an entry has if no other record ends it.
func (ix *Index) presence(e *Entry) decision.Status {
	var status decision.Status
	for _, c := range e.Copies {
		switch {
		case c.Has(Queued):
			status = decision.Pending
		case c.Has(Exported) || !ix.undone(c.Commit):
			return decision.Active
		default:
			status = decision.Reverted
		}
	}
	return status
}

func (u *update) judge(e *Entry) {
	e.status, e.SupersededBy, e.RetiredBecause = u.presence(e), nil, ""
	if e.suspect, e.Cyclic = false, false; !e.status.InForce() {
		return
	}
	_, complete := u.resolve(e)
	retired := false
	for _, id := range u.referrers(e.ID) {
		other := u.peek(id)
		if targets, _ := u.resolve(other); !slices.Contains(targets, e.ID) || !u.presence(other).InForce() {
			continue
		}
		switch {
		case other.IsEvent():
			retired, e.RetiredBecause = true, other.Because
		case other.rank() >= e.rank() && u.supersedes(e, id, map[string]bool{}):
			e.Cyclic = true
		default:
			e.SupersededBy = append(e.SupersededBy, id)
		}
	}
	if e.suspect = !complete || e.Cyclic || len(e.SupersededBy) > 1; len(e.SupersededBy) > 0 {
		e.status = decision.Superseded
	} else if retired {
		e.status = decision.Retired
	}
}

// supersedes reports whether a chain of supersessions leads from e to id.
func (u *update) supersedes(e *Entry, id string, seen map[string]bool) bool {
	if seen[e.ID] || e.IsEvent() || !u.presence(e).InForce() {
		return false
	}
	seen[e.ID] = true
	targets, _ := u.resolve(e)
	return slices.ContainsFunc(targets, func(next string) bool { return next == id || u.supersedes(u.peek(next), id, seen) })
}
