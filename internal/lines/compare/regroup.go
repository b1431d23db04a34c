package compare

import (
	"slices"
	"strings"
)

// isBrokenOff reports whether a line is a part of the old one, whose rest is around it.
func isBrokenOff(first, last Move, old []Term, d difference) bool {
	isMore := func(t Term) bool { return t.Text != "(" && t.Text != ")" }
	if len(d.gained) > 0 || !slices.ContainsFunc(d.lost, isMore) {
		return false
	}
	around := first.New.Terms(newAround(first, last))
	return !slices.ContainsFunc(differenceOf(old, around).lost, isMore)
}

// isRespelled reports whether the terms of a line differ only by a variable that comes or goes.
func isRespelled(m Move, old, current []Term) bool {
	olds := m.Old.spellings(m.From, old)
	return slices.ContainsFunc(m.New.spellings(m.Line, current), func(s string) bool { return slices.Contains(olds, s) })
}

// newAround extends the lines of an edit by the few new ones next to them.
func newAround(first, last Move) (from, to int) {
	const few = 6
	isNew := func(line int) bool {
		return 0 < line && line <= len(first.New.Lines) && !slices.Contains(first.Old.Keys(), first.New.Keys()[line-1])
	}
	from, to = first.Line, last.Line
	for from > first.Line-few && isNew(from-1) {
		from--
	}
	for to < last.Line+few && isNew(to+1) {
		to++
	}
	return from, to
}

// spellings returns the terms of a line as they are, and with each of the first
// few names replaced by what was last assigned to it.
func (f *File) spellings(line int, terms []Term) []string {
	const mostTerms = 20
	all := []string{keyOf(terms)}
	for i, t := range terms[:min(len(terms), mostTerms)] {
		if t.Kind != Name {
			continue
		}
		if value := f.assignedTo(t, line); value != nil {
			all = append(all, keyOf(slices.Concat(terms[:i], value, terms[i+1:])))
		}
	}
	return all
}

// assignedTo returns the value of the nearest assignment to name above a line.
func (f *File) assignedTo(name Term, line int) []Term {
	for line--; line > 0; line-- {
		if target, _, assigns := strings.Cut(f.Lines[line-1], "="); !assigns || !strings.Contains(target, name.Text) {
			continue
		}
		if terms := f.Terms(line, line); len(terms) > 2 && terms[0] == name && terms[1].Text == "=" {
			return terms[2:]
		}
	}
	return nil
}
