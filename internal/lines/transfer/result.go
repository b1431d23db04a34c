package transfer

import (
	"cmp"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Where returns the landings for which holds is true.
func (r Result) Where(holds func(Landing) bool) Result {
	return slices.DeleteFunc(slices.Clone(r), func(l Landing) bool { return !holds(l) })
}

// Has reports whether holds is true for any landing.
func (r Result) Has(holds func(Landing) bool) bool { return slices.ContainsFunc(r, holds) }

// IsAdded reports whether the change adds the line.
func (l Landing) IsAdded() bool { return l.Added }

// IsIntact reports whether the line arrived as it left, white space and wrapping aside.
func (l Landing) IsIntact() bool { return !l.Changed }

// Missing returns the lines of s that have no landing in r.
func (r Result) Missing(s Source) []Line {
	landed := make(map[Line]bool, len(r))
	for _, l := range r {
		landed[l.From] = true
	}
	return slices.DeleteFunc(slices.Clone(s.Lines), func(line Line) bool { return landed[line] })
}

// Lines returns the lines that were landed on, in order and once each.
func (r Result) Lines() []Line {
	lines := lists.Map(r, func(l Landing) Line { return l.To })
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Or(cmp.Compare(a.File.Path, b.File.Path), a.Number-b.Number) })
	var joined []Line
	for _, line := range lines {
		last := len(joined) - 1
		if last >= 0 && joined[last].File.Path == line.File.Path && joined[last].Number == line.Number {
			joined[last].Edited = joined[last].Edited || line.Edited
		} else if !source.IsBlank(line.Text()) {
			joined = append(joined, line)
		}
	}
	return joined
}

// Anchor adds the lines that were landed on to the draft of a record for c.
func (r Result) Anchor(draft *anchor.Draft, c *anchor.Change) error {
	for file, lines := range (Source{Lines: r.Lines()}).byFile() {
		delta, err := c.Delta(file.Path)
		if err != nil {
			return err
		}
		var same, edited []int
		for _, line := range lines {
			if line.Edited {
				edited = append(edited, line.Number)
			} else {
				same = append(same, line.Number)
			}
		}
		draft.AddLines(file.Path, delta, same)
		draft.AddEdited(file.Path, delta, edited)
	}
	return nil
}

func (r Result) markAdded(c *anchor.Change) error {
	for i, l := range r {
		if !c.Touches(l.To.File.Path) {
			continue
		}
		delta, err := c.Delta(l.To.File.Path)
		if err != nil {
			return err
		}
		r[i].Added = delta.Diff().Added[l.To.Number-1]
	}
	return nil
}
