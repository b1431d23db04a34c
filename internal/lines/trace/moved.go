package trace

import (
	"cmp"
	"slices"
)

// mostDonors is how many files, those that lost the likeliest lines, are searched.
const mostDonors = 8

// A donor is a file that lost lines in a patch, and so may have given them to another.
type donor struct {
	old, current *file
	promise      int
	// offset is where its lines begin among those of all donors.
	offset int
}

// tryMoved looks for the lines of x that are still new among those that other
// files lost in p. A line that still stands where it was is not among them.
func (x *crossing) tryMoved(p *patch) error {
	if !x.worse(Edited) {
		return nil
	}
	current := newSide(x.file.lines)
	current.abroad = true
	for n := range current.tied {
		if p.own != nil && p.own.link(n).found() {
			current.tied[n] = barred
		}
	}
	donors, err := p.donors(x.file.path, current)
	if err != nil {
		return err
	}
	old, err := p.lostLines(donors, x.file.path)
	if err != nil {
		return err
	}
	m := &matcher{old: old, current: current, links: make([]link, len(current.lines))}
	if len(donors) > 0 {
		m.solve()
	}
	x.unsure = x.unsure || p.incomplete || m.gaveUp
	for i, s := range x.spans {
		at, change := s.follow(func(n int) link { return m.links[n] }, old.lines, current.lines)
		for _, d := range donors {
			if end := d.offset + len(d.old.lines); x.fates[i].change == Added && d.offset < at.First && at.First <= end {
				x.offer(i, fate{change: change, from: place{p.parent, d.old.path}, at: span{at.First - d.offset, min(at.Last, end) - d.offset}})
			}
		}
	}
	return nil
}

// donors returns the files other than path whose lost lines are most like the free ones of current.
func (p *patch) donors(path string, current side) ([]donor, error) {
	wanted := map[phrase]bool{}
	for _, n := range current.freeLines() {
		for _, ph := range phrases(current.at(n).text) {
			wanted[ph] = true
		}
	}
	var donors []donor
	for _, d := range p.losers(path) {
		old, err := p.read(d.path, d.old)
		if err != nil {
			return nil, err
		}
		now, err := p.read(d.path, d.current)
		if err != nil {
			return nil, err
		}
		if promise := promise(lost(old.lines, now.lines), wanted); promise > 0 && !now.opaque {
			donors = append(donors, donor{old: old, current: now, promise: promise})
			slices.SortStableFunc(donors, func(a, b donor) int { return cmp.Compare(b.promise, a.promise) })
			donors = donors[:min(len(donors), mostDonors)]
		}
	}
	return donors, nil
}

// losers returns the other files that may have lost lines, those named most like path first.
func (p *patch) losers(path string) []delta {
	arrived := map[string]bool{}
	for _, v := range p.added() {
		arrived[v.id] = v.path != path
	}
	var deltas []delta
	for _, d := range p.deltas {
		renamed := p.own != nil && d.path == p.own.file.path || d.current == "" && arrived[d.old]
		if d.old != "" && d.path != path && !renamed {
			deltas = append(deltas, d)
		}
	}
	slices.SortStableFunc(deltas, func(a, b delta) int { return nameCloseness(b.path, path) - nameCloseness(a.path, path) })
	return deltas
}

// lostLines returns the old lines of all donors, with those barred that live on
// in their own file, under whichever name other than path.
func (p *patch) lostLines(donors []donor, path string) (side, error) {
	var lines []string
	var tied []int
	for i, d := range donors {
		if d.current.id == "" {
			others := slices.DeleteFunc(p.added(), func(v version) bool { return v.path == path })
			if heir, _, err := p.closest(d.old, others); err != nil {
				return side{}, err
			} else if heir != nil {
				d.current = heir
			}
		}
		donors[i].offset = len(lines)
		lines = append(append(lines, d.old.lines...), "end of "+d.old.path)
		for _, partner := range compare(d.old.lines, d.current.lines).match().old.tied {
			if partner != free {
				partner = barred
			}
			tied = append(tied, partner)
		}
		tied = append(tied, barred)
	}
	old := side{outline: newOutline(lines), tied: tied}
	old.abroad = true
	return old, nil
}

// lost returns the lines that old has more often than current.
func lost(old, current []string) []string {
	for len(old) > 0 && len(current) > 0 && old[0] == current[0] {
		old, current = old[1:], current[1:]
	}
	for len(old) > 0 && len(current) > 0 && old[len(old)-1] == current[len(current)-1] {
		old, current = old[:len(old)-1], current[:len(current)-1]
	}
	count := make(map[string]int, len(current))
	for _, line := range current {
		count[line]++
	}
	var gone []string
	for _, line := range old {
		if count[line]--; count[line] < 0 {
			gone = append(gone, line)
		}
	}
	return gone
}

// A phrase is two words that follow each other.
type phrase [2]token

func phrases(line string) []phrase {
	var all []phrase
	var previous token
	for t := range tokens(line[:min(len(line), longestLine)]) {
		if t.isWord() {
			all, previous = append(all, phrase{previous, t}), t
		}
	}
	return all
}

// promise counts the wanted phrases on the lines that consist mostly of such.
func promise(lines []string, wanted map[phrase]bool) int {
	found := map[phrase]bool{}
	for _, line := range lines {
		all := phrases(line)
		total := len(all)
		if hits := slices.DeleteFunc(all, func(ph phrase) bool { return !wanted[ph] }); 2*len(hits) > total {
			for _, ph := range hits {
				found[ph] = true
			}
		}
	}
	return len(found)
}
