package compare

import "slices"

// arrivals links the new lines of one file to the lines that other files lost.
type arrivals struct {
	file   *File
	donors []donor
	// links count in the lines of all donors, one after the other.
	links []Link
}

// A donor is a file that lost lines in a patch, and so may have given them to another.
type donor struct {
	*File
	// offset is where its lines begin among those of all donors.
	offset int
}

func (a *arrivals) origin(line int) Move {
	if len(a.donors) == 0 || !a.links[line-1].Found() {
		return Move{New: a.file, Line: line}
	}
	link := a.links[line-1]
	d := a.donors[slices.IndexFunc(a.donors, func(d donor) bool { return link.From <= d.offset+len(d.Lines) })]
	link.From, link.To = link.From-d.offset, min(link.To-d.offset, len(d.Lines))
	link.Moved = true
	return Move{d.File, a.file, line, link}
}

// arrivalsIn looks for the lines that are new in own among those that other files lost.
func (p *Patch) arrivalsIn(own *Comparison) (*arrivals, error) {
	if a := p.arrivals[own.New.Path]; a != nil {
		return a, nil
	}
	current := newSide(own.New.Lines)
	current.crossFile = true
	var fresh []int
	for n := range current.tied {
		if own.Link(n + 1).Found() {
			current.tied[n] = barred
		} else {
			fresh = append(fresh, n+1)
		}
	}
	paths, err := p.partners(own.New, fresh, func(t turnover) [][]phrase {
		if t.path == own.Old.Path || !mayMove(t.path, own.New.Path) {
			return nil
		}
		return t.lost
	})
	if err != nil {
		return nil, err
	}
	a := &arrivals{file: own.New}
	old, err := p.lostLines(paths, a)
	if err != nil {
		return nil, err
	}
	if len(a.donors) > 0 {
		m := &matcher{old: old, current: current, links: make([]Link, len(current.lines))}
		m.solve()
		a.links = m.links
		p.incomplete = p.incomplete || m.gaveUp
	}
	if len(p.arrivals) > 2*mostPartners {
		clear(p.arrivals)
	}
	p.arrivals[own.New.Path] = a
	return a, nil
}

// lostLines makes these files the donors of a. It returns all their old lines,
// with those barred that live on in their own file, under whichever name.
func (p *Patch) lostLines(paths []string, a *arrivals) (side, error) {
	var lines []string
	var tied []int
	for _, path := range paths {
		c, err := p.After(path)
		if err != nil {
			return side{}, err
		}
		a.donors = append(a.donors, donor{c.Old, len(lines)})
		lines = append(append(lines, c.Old.Lines...), "end of "+path)
		for _, partner := range c.match().old.tied {
			if partner != free {
				partner = barred
			}
			tied = append(tied, partner)
		}
		tied = append(tied, barred)
	}
	old := side{outline: newOutline(lines), tied: tied}
	old.crossFile = true
	return old, nil
}

// followElsewhere adds the moves of the lines that own has lost to other files.
func (p *Patch) followElsewhere(own *Comparison, lost []int, moves map[int][]Move) error {
	paths, err := p.partners(own.Old, lost, func(t turnover) [][]phrase {
		if t.path == own.New.Path || !mayMove(own.Old.Path, t.path) {
			return nil
		}
		return t.gained
	})
	if err != nil {
		return err
	}
	wanted := make(map[int]bool, len(lost))
	for _, line := range lost {
		wanted[line] = true
	}
	for _, path := range paths {
		c, err := p.Before(path)
		if err != nil {
			return err
		}
		for n := range c.New.Lines {
			move, err := p.Origin(path, n+1)
			if err != nil {
				return err
			}
			for from := move.From; move.Found() && move.Old.Path == own.Old.Path && from <= move.To; from++ {
				if wanted[from] {
					moves[from] = append(moves[from], move)
				}
			}
		}
	}
	return nil
}
