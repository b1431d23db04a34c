package compare

import "slices"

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
	case first.Reformatted && (first.isNewlyGuarded() || first.HasLeftItsBlock()):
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

// HasLeftItsBlock reports whether the line now follows the block that it was in.
func (m Move) HasLeftItsBlock() bool {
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
