package lsp

import (
	"errors"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

var (
	errNoSelection      = errors.New("there is no line there: select the lines that were decided")
	errSelectionChanged = errors.New("the selected lines have changed meanwhile: select them again")
)

// selected returns the lines of a selection. One that ends at the start of a line leaves that out.
func (t text) selected(s *span) []line {
	if s == nil {
		return nil
	}
	first, last := s.Start, s.End
	if first.Line > last.Line {
		first, last = last, first
	}
	if last.Character == 0 && last.Line > first.Line {
		last.Line--
	}
	return lists.Filter(slices.Collect(t.lines()), func(l line) bool { return first.Line <= l.index && l.index <= last.Line })
}

// find returns the lines of a selection that held a text, if that is known: they are
// where they were, or else in the one other place that reads so.
func (t text) find(s *span, held string) ([]line, error) {
	there := t.selected(s)
	if held == "" && len(there) == 0 {
		return nil, errNoSelection
	}
	wanted := source.Keys(source.Split([]byte(held)))
	if held == "" || slices.Equal(keysOf(there), wanted) {
		return there, nil
	}
	all := slices.Collect(t.lines())
	keys := keysOf(all)
	var found [][]line
	for at := 0; at+len(wanted) <= len(keys); at++ {
		if slices.Equal(keys[at:at+len(wanted)], wanted) {
			found = append(found, all[at:at+len(wanted)])
		}
	}
	if len(found) != 1 {
		return nil, errSelectionChanged
	}
	return found[0], nil
}

func contents(lines []line) []string {
	return lists.Map(lines, func(l line) string { return l.content })
}

func keysOf(lines []line) []uint64 { return source.Keys(contents(lines)) }

func textOf(lines []line) string { return strings.Join(contents(lines), "\n") + "\n" }
