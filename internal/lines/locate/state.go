package locate

import (
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// moveMark returns the mark of a line after a move.
func (x *crossing) moveMark(p Place, m Mark, move compare.Move) (Mark, error) {
	m.Line = move.Line
	wasComment, isComment := move.Old.IsComment(move.From), move.New.IsComment(move.Line)
	if !move.Edited && wasComment == isComment {
		return m, nil
	}
	state, err := x.stateOf(p, m, move.New)
	m.State = state
	if state == Intact {
		m.Edits, m.EditedIn = 0, ""
		return m, err
	}
	m.Edits++
	m.EditedIn = x.commit.ID[:min(len(x.commit.ID), 12)]
	return m, err
}

// stateOf compares a line that has just been edited with what was recorded, and
// with what stood there before that.
func (x *crossing) stateOf(p Place, m Mark, file *compare.File) (State, error) {
	decided, err := x.decided(p)
	if err != nil || m.Recorded > len(decided.New.Lines) {
		return Edited, err
	}
	before, origin := decided.Old, decided.New
	key := source.Key(file.Lines[m.Line-1])
	switch {
	case file.IsComment(m.Line) && !origin.IsComment(m.Recorded):
		return CommentedOut, nil
	case compare.SameText(file.Lines[m.Line-1], origin.Lines[m.Recorded-1]):
		return Intact, nil
	case count(before, key) <= count(origin, key):
		return Edited, nil
	}
	link := decided.Link(m.Recorded)
	if link.Found() && source.Key(before.Lines[link.From-1]) != key {
		return Edited, nil
	}
	return Undone, nil
}

// decided returns what the commit of p did to its file. The lines of a place are
// asked about together, so it is enough to remember the last.
func (x *crossing) decided(p Place) (*compare.Comparison, error) {
	key := placeKey{p.Track, p.Origin}
	if x.lastDecided == nil || x.lastKey != key {
		c, err := x.git.Files.Across(p.Commit, p.Origin)
		if err != nil {
			return nil, err
		}
		x.lastKey, x.lastDecided = key, c
	}
	return x.lastDecided, nil
}

// count returns how many lines of f have this key.
func count(f *compare.File, key uint64) (n int) {
	for _, other := range f.Keys() {
		if other == key {
			n++
		}
	}
	return n
}

// printsIn returns those of prints that some line of f has.
func printsIn(f *compare.File, prints []string) (found []string) {
	for _, print := range prints {
		if f.Prints()[print] > 0 {
			found = append(found, print)
		}
	}
	return found
}
