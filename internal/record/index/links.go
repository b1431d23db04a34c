package index

import (
	"maps"
	"slices"
	"strings"
)

// minPrefix is the shortest prefix of an id that a record may refer to it by.
const minPrefix = 4

// referrers returns the records that name id or a prefix of it, sorted.
func (ix *Index) referrers(id string) (ids []string) {
	for n := min(minPrefix, len(id)); n <= len(id) && ix.hasPrefix(keyReferrers+id[:n]); n++ {
		ids = slices.AppendSeq(ids, ix.keys(keyReferrers+id[:n]+"\x00"))
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// links finds which records end which, among entries whose copies no longer change.
type links struct {
	*update
	// touched lists the ids that may not be stored yet, sorted.
	touched []string
	// resolved and namedBy remember the targets and the referrers of each id.
	resolved, namedBy map[string][]string
	cycles            cycles
}

func (u *update) links() *links {
	l := &links{update: u, touched: slices.Sorted(maps.Keys(u.entries)), resolved: map[string][]string{}, namedBy: map[string][]string{}}
	l.cycles = cycles{next: l.superseded, nodes: map[string]*cycleNode{}}
	return l
}

// neighbours returns the ids whose status or soundness may depend on this one.
// It fills in namedBy.
func (l *links) neighbours(id string) []string {
	l.namedBy[id] = l.referrers(id)
	ids := slices.Clone(l.namedBy[id])
	for _, e := range []*Entry{l.before[id], l.entries[id]} {
		if e != nil {
			for _, target := range e.Targets() {
				ids = append(ids, l.matching(target)...)
			}
		}
	}
	return ids
}

// matching returns the known ids that target may stand for.
func (l *links) matching(target string) []string {
	if len(l.peek(target).all) > 0 {
		return []string{target}
	}
	if len(target) < minPrefix {
		return nil
	}
	var ids []string
	for rest := range l.keys(keyEntry + target) {
		ids = append(ids, target+rest)
	}
	first, _ := slices.BinarySearch(l.touched, target)
	for _, id := range l.touched[first:] {
		if !strings.HasPrefix(id, target) {
			break
		}
		ids = append(ids, id)
	}
	slices.Sort(ids)
	return slices.DeleteFunc(slices.Compact(ids), func(id string) bool { return len(l.peek(id).all) == 0 })
}

// targets returns the ids that e supersedes or retires, sorted. It leaves out
// those that are ambiguous or count for nothing here.
func (l *links) targets(e *Entry) []string {
	ids, known := l.resolved[e.ID]
	if known || len(e.Targets()) == 0 {
		return ids
	}
	for _, target := range e.Targets() {
		if found := l.matching(target); len(found) == 1 && len(l.peek(found[0]).Copies) > 0 {
			ids = append(ids, found[0])
		}
	}
	slices.Sort(ids)
	l.resolved[e.ID] = ids
	return ids
}

// ends reports whether e, unless it was reverted, supersedes or retires id.
func (l *links) ends(e *Entry, id string) bool {
	_, names := slices.BinarySearch(l.targets(e), id)
	return names && l.ownStatus(e).InForce()
}

// superseded returns the ids that a decision supersedes, unless it was reverted.
func (l *links) superseded(id string) []string {
	e := l.peek(id)
	if e.IsEvent() || !l.ownStatus(e).InForce() {
		return nil
	}
	return l.targets(e)
}
