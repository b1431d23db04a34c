package compare

import (
	"slices"
	"strings"
)

// Kind returns what the patch did to an old line, given all of its moves.
func (p *Patch) Kind(moves []Move) (Kind, error) {
	if len(moves) == 0 || moves[0].Disables() {
		return Gone, nil
	}
	first, last := moves[0], moves[len(moves)-1]
	if last.New != first.New {
		last = first
	}
	switch {
	case slices.ContainsFunc(moves, func(m Move) bool { return m.Edited }):
		return p.kindOfEdit(first, last)
	case first.Reformatted && (first.isNewlyGuarded() || first.hasLeftItsBlock()):
		return Changed, nil
	case first.Moved || first.Old.Path != first.New.Path:
		return Moved, nil
	}
	return Same, nil
}

// Disables reports whether the move makes a comment of code.
func (m Move) Disables() bool {
	return m.New.IsComment(m.Line) && !m.Old.IsComment(m.To) && !m.Old.IsComment(m.From)
}

// isNewlyGuarded reports whether the line has come under more conditions.
func (m Move) isNewlyGuarded() bool {
	conditions := func(f *File, line int) (n int) {
		blocks := f.outline()
		for header := blocks.parent(line - 1); header >= 0; header = blocks.parent(header) {
			if lexemeAt(lex(f.Code(header+1)), 0).is("if unless") {
				n++
			}
		}
		return n
	}
	return m.Old.Path == m.New.Path && !m.Moved && conditions(m.New, m.Line) > conditions(m.Old, m.From)
}

// hasLeftItsBlock reports whether the line now follows the block that it was in.
func (m Move) hasLeftItsBlock() bool {
	header, before := m.Old.outline().parent(m.From-1), m.New.outline().sibling(m.Line-1, -1)
	if m.Moved || header < 0 || before < 0 || m.Old.outline().statementEnd(header) >= m.From-1 {
		return false
	}
	return m.Old.Keys()[header] == m.New.Keys()[before] && len(m.New.outline().body(before, 1)) > 0
}

// kindOfEdit compares the lines alone, and then their whole statements, which may
// have been wrapped in another way.
func (p *Patch) kindOfEdit(first, last Move) (Kind, error) {
	for _, sides := range [][2][]Term{
		{first.Old.Terms(first.From, max(first.To, last.To)), first.New.Terms(first.Line, last.Line)},
		{first.Old.statement(first.From, max(first.To, last.To)), first.New.statement(first.Line, last.Line)},
	} {
		if alike, err := p.sayTheSame(sides[0], sides[1], first.New.Path); alike || err != nil {
			return Restyled, err
		}
	}
	return Changed, nil
}

// statement returns the terms of the statement that some lines are in.
func (f *File) statement(first, last int) []Term {
	start := f.outline().statementStart(first - 1)
	return f.Terms(min(start+1, first), max(f.outline().statementEnd(start)+1, last))
}

// sayTheSame reports whether the terms of a line of path differ only by typos and renames.
func (p *Patch) sayTheSame(old, current []Term, path string) (bool, error) {
	old, current = namesLast(old), namesLast(current)
	if len(old) != len(current) {
		return false, nil
	}
	for i, was := range old {
		switch is := current[i]; {
		case was.Key() == is.Key():
		case was.Kind == Word && is.Kind == Word && isTypo(was.Text, is.Text):
		case was.Kind == Name && is.Kind == Name:
			if renamed, err := p.renames(was.Text, is.Text, path); !renamed {
				return false, err
			}
		default:
			return false, nil
		}
	}
	return true, nil
}

// namesLast puts a sentence before the names that are filled into it, each of
// those once, so that all ways to format a string come out alike.
func namesLast(terms []Term) []Term {
	if !slices.ContainsFunc(terms, func(t Term) bool { return t.Kind == Word }) {
		return terms
	}
	var text, names []Term
	for _, t := range terms {
		switch {
		case t.Kind == Operator && t.Text == "=":
		case t.Kind != Name:
			text = append(text, t)
		case !slices.Contains(names, t):
			names = append(names, t)
		}
	}
	return append(text, names...)
}

// isTypo reports whether one letter was added, dropped or replaced, or two were swapped.
func isTypo(a, b string) bool {
	x, y := []rune(a), []rune(b)
	if max(len(x), len(y)) < 3 || a == "not" || b == "not" {
		return false
	}
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	swapped := len(x) == 2 && len(y) == 2 && x[0] == y[1] && x[1] == y[0]
	return swapped || len(x) <= 1 && len(y) <= 1
}

// renames reports whether the patch edits a definition of one name into one of
// the other, in path or in a file near it. To call something else is no rename.
func (p *Patch) renames(from, to, path string) (bool, error) {
	const mostSearched = 200
	if renamed, known := p.renamed[[2]string{from, to}]; known {
		return renamed, nil
	}
	files := make([]version, len(p.Changes))
	for i, c := range p.Changes {
		files[i] = version{c.Path, c.New}
	}
	renamed := false
	for _, v := range byName(files, path)[:min(len(files), mostSearched)] {
		c, err := p.Before(v.path)
		if err != nil {
			return false, err
		}
		if renamed = c.renames(from, to); renamed {
			break
		}
	}
	p.renamed[[2]string{from, to}] = renamed
	return renamed, nil
}

func (c *Comparison) renames(from, to string) bool {
	for n, text := range c.New.Lines {
		if !strings.Contains(text, to) || !c.New.defines(n+1, to) {
			continue
		}
		link := c.Link(n + 1)
		if link.Edited && c.Old.defines(link.From, from) && !c.Old.defines(link.From, to) && !c.New.defines(n+1, from) {
			return true
		}
	}
	return false
}

// defines reports whether a line gives name a meaning: it assigns to it, or
// declares it, also as a parameter.
func (f *File) defines(line int, name string) bool {
	all := lex(f.Code(line))
	at := slices.IndexFunc(all, func(l lexeme) bool { return l.is(name) })
	if at < 0 || all[0].is("import from use using require") {
		return false
	}
	assigns := groupEnd(all, 0, "= := in of")
	isTarget := at < assigns && assigns < len(all) && (lexemeAt(all, assigns).is("= :=") || all[0].is("for"))
	header := lex(f.Code(f.outline().statementStart(line-1) + 1))
	isDefinition := slices.ContainsFunc(header, func(l lexeme) bool { return l.is(definingWords + " =>") })
	opensBody := len(header) > 0 && !isControlWord(header[0].text) && all[len(all)-1].is("{") && all[max(0, len(all)-2)].is(")")
	isDefault := lexemeAt(all, at-1).is("=")
	return isTarget || lexemeAt(all, at-1).is("as var let const val") || (isDefinition || opensBody) && !isDefault && assigns > at
}
