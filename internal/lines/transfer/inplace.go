package transfer

import (
	"slices"

	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// toRewritten is [Source.To] for a change that is known to carry the lines on.
// If none of them can be recognised, it takes what was written in their place.
func (s Source) toRewritten(c *anchor.Change) (Result, error) {
	result, err := s.To(c)
	if err != nil || s.arrives(result) {
		return result, err
	}
	var rewritten Result
	for file, lines := range (Source{Lines: result.Missing(s)}).byFile() {
		current, err := c.Result(file.Path)
		if err != nil {
			return nil, err
		}
		rewritten = append(rewritten, inPlaceOf(lines, compare.Files(file, current))...)
	}
	if err := rewritten.markAdded(c); err != nil {
		return nil, err
	}
	return append(result, rewritten.Where(Landing.IsAdded)...), nil
}

// inPlaceOf pairs lines that are gone with the new lines between their neighbours,
// unless those are so many that they must be other work.
func inPlaceOf(gone []Line, c *compare.Comparison) Result {
	var result Result
	for len(gone) > 0 && len(c.New.Lines) > 0 {
		_, above := neighbour(c, gone[0].Number, -1)
		end, below := neighbour(c, gone[0].Number, 1)
		n := 1
		for n < len(gone) && gone[n].Number < end {
			n++
		}
		from := gone[max(0, slices.IndexFunc(gone[:n], Line.isDistinctive))]
		if fresh := newBetween(c, above, below); MayReplace(len(fresh), n) {
			for _, line := range fresh {
				result = append(result, from.landOn(c.New, line, true))
			}
		}
		gone = gone[n:]
	}
	return result
}

// MayReplace reports whether so many new lines can stand for so many old ones.
func MayReplace(fresh, old int) bool { return fresh <= 3*old+5 }

// neighbour returns the nearest old line in the direction of step that is still
// there, and its new number. Past the end of the file, both are just beyond it.
func neighbour(c *compare.Comparison, line, step int) (old, current int) {
	for line += step; 1 <= line && line <= len(c.Old.Lines); line += step {
		if targets := c.Targets(line); len(targets) > 0 && !source.IsBlank(c.Old.Lines[line-1]) {
			return line, targets[0]
		}
	}
	if step < 0 {
		return 0, 0
	}
	return line, len(c.New.Lines) + 1
}

func newBetween(c *compare.Comparison, above, below int) []int {
	var lines []int
	for line := above + 1; line < below; line++ {
		if !c.Link(line).Found() && !source.IsBlank(c.New.Lines[line-1]) {
			lines = append(lines, line)
		}
	}
	return lines
}
