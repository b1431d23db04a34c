package compare

import (
	"slices"
	"strings"
)

// Edit says how far an edit is about its own line, from the least to the most.
type Edit uint8

// The kinds of edit.
const (
	// OfStyle is what [Restyled] is, or spreads the same terms over other lines.
	OfStyle Edit = iota + 1
	// OfMany is a sweep: other lines gain and lose the same names.
	OfMany
	// OfNames uses or passes something else.
	OfNames
	// OfValues changes a value, a text or an operator, or disables the line.
	OfValues
)

// FewFiles is how many files a change may have, and still be about each of its edits.
const FewFiles = 5

// Edit classifies the edit of a line, given its first move and its last.
func (p *Patch) Edit(first, last Move) (Edit, error) {
	if first.Disables() || first.Old.IsComment(first.From) && !first.New.IsComment(first.Line) {
		return OfValues, nil
	}
	old, current := first.Old.Terms(first.From, last.To), first.New.Terms(first.Line, last.Line)
	d := differenceOf(old, current)
	if d.isFormal() {
		if swept, err := p.sweeps(d, first); swept || err != nil {
			return OfMany, err
		}
	}
	kind, err := p.nearest(first.New.Path).kindOfEdit(first, last)
	switch {
	case kind == Restyled, isBrokenOff(first, last, old, d), isRespelled(first, old, current):
		return OfStyle, err
	case d.isEmpty(), d.has(Value, Word, Operator):
		return OfValues, err
	}
	return OfNames, err
}

// nearest returns the part of the patch that is worth reading for the sake of one file.
func (p *Patch) nearest(path string) *Patch {
	most := 8
	if p.reader.Git.Partial {
		most = 1
	}
	if len(p.Changes) <= most {
		return p
	}
	if p.parts[path] == nil {
		part := p.reader.Patch(nil)
		for _, v := range byName(p.versions(), path)[:most] {
			change, _ := p.Change(v.path)
			part.put(change)
		}
		p.parts[path] = part
	}
	return p.parts[path]
}

// A difference holds the terms that a line has lost, and those that it has gained.
type difference struct{ lost, gained []Term }

func differenceOf(old, current []Term) difference {
	d := difference{gained: slices.Clone(current)}
	for _, t := range old {
		if at := slices.IndexFunc(d.gained, func(other Term) bool { return other.Key() == t.Key() }); at >= 0 {
			d.gained = slices.Delete(d.gained, at, at+1)
		} else {
			d.lost = append(d.lost, t)
		}
	}
	return d
}

func (d difference) isEmpty() bool { return len(d.lost)+len(d.gained) == 0 }

func (d difference) has(kinds ...TermKind) bool {
	return slices.ContainsFunc(slices.Concat(d.lost, d.gained), func(t Term) bool { return slices.Contains(kinds, t.Kind) })
}

// isFormal reports whether a new signature could account for d. An argument may
// come or go, but no value turns into another.
func (d difference) isFormal() bool {
	isValue := func(t Term) bool { return t.Kind == Value }
	swapsValues := slices.ContainsFunc(d.lost, isValue) && slices.ContainsFunc(d.gained, isValue)
	return !d.isEmpty() && !d.has(Word) && !swapsValues
}

// sweeps reports whether the patch makes the difference of m on many lines. In a
// patch of few files it takes more, since a few like edits may be its very point.
func (p *Patch) sweeps(d difference, m Move) (bool, error) {
	several := 3
	if len(p.Changes) <= FewFiles {
		several = 7
	}
	key := d.key()
	if swept, known := p.swept[key]; known {
		return swept, nil
	}
	suspects, possible, err := p.nearest(m.New.Path).showing(d)
	count := 0
	for _, c := range suspects {
		if possible > several && count <= several {
			count += c.count(d)
		}
	}
	p.swept[key] = count > several
	return count > several, err
}

// showing returns the files that may have lines which differ by d, and how many
// such lines there may be. It only counts names, which is far quicker than pairing lines.
func (p *Patch) showing(d difference) (files []*Comparison, possible int, err error) {
	for _, change := range p.Changes {
		if change.Old == "" || change.New == "" {
			continue
		}
		c, err := p.compare(change.Path, change.Path)
		if err != nil {
			return nil, 0, err
		}
		with, without, terms := c.New, c.Old, d.gained
		if len(terms) == 0 {
			with, without, terms = c.Old, c.New, d.lost
		}
		if n := with.linesNotIn(without, terms[0].Text); n > 0 {
			files, possible = append(files, c), possible+n
		}
	}
	return files, possible, nil
}

// linesNotIn counts the lines of f that have text, and that other lacks.
func (f *File) linesNotIn(other *File, text string) (n int) {
	others := map[string]int{}
	for _, line := range other.Lines {
		if strings.Contains(line, text) {
			others[line]++
		}
	}
	for _, line := range f.Lines {
		if !strings.Contains(line, text) {
			continue
		}
		if others[line]--; others[line] < 0 {
			n++
		}
	}
	return n
}

func (d difference) key() string { return keyOf(d.lost) + "\x00" + keyOf(d.gained) }

func keyOf(terms []Term) string {
	var key strings.Builder
	for _, t := range terms {
		key.WriteString(t.Key() + " ")
	}
	return key.String()
}

// count counts the lines that differ by d.
func (c *Comparison) count(d difference) int {
	if c.differences == nil {
		c.differences = map[string]int{}
		for line := 1; line <= len(c.New.Lines); line++ {
			if l := c.Link(line); l.Edited {
				c.differences[differenceOf(c.Old.Terms(l.From, l.To), c.New.Terms(line, line)).key()]++
			}
		}
	}
	return c.differences[d.key()]
}
