package review

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// A cut is a short run of code that the change deletes, and does not put elsewhere
// or write anew. It holds the numbers of the old lines.
type cut []int

// longestCut is in lines of code. What goes with more is, as a rule, a whole feature.
const longestCut = 30

// editedCode returns the files of the product that the change edits, unless they are very many.
func (r *reviewer) editedCode(ctx context.Context) ([]string, error) {
	const most = 200
	changes := slices.DeleteFunc(slices.Clone(r.patch.Changes), func(c history.Change) bool {
		return c.Old == "" || c.New == "" || !compare.IsProduct(c.Path) || compare.IsBuilt(c.Path) || strings.HasPrefix(c.Path, ".")
	})
	if len(changes) > most {
		return nil, nil
	}
	return r.WrittenByHand(ctx, lists.Map(changes, func(c history.Change) string { return c.Path }))
}

// cutsIn returns the cuts of one file.
func (r *reviewer) cutsIn(own *compare.Comparison) (cuts []cut, err error) {
	for _, c := range deletedRuns(own) {
		first, last := own.InPlaceOf(c[0])
		if len(c) > longestCut || 2*len(codeAmong(own.New, first, last)) > len(c) {
			continue
		}
		elsewhere, err := r.turnsUp(own.Old, c)
		if err != nil {
			return nil, err
		}
		if !elsewhere {
			cuts = append(cuts, c)
		}
	}
	return cuts, nil
}

// deletedRuns groups the lines of code that a file has lost. Only code that stays parts two runs.
func deletedRuns(own *compare.Comparison) (runs []cut) {
	inRun := false
	for _, line := range codeAmong(own.Old, 1, len(own.Old.Lines)) {
		isGone := len(own.Targets(line)) == 0
		if isGone && !inRun {
			runs = append(runs, nil)
		}
		if inRun = isGone; isGone {
			runs[len(runs)-1] = append(runs[len(runs)-1], line)
		}
	}
	return runs
}

func codeAmong(f *compare.File, first, last int) (lines []int) {
	for line := first; line <= last; line++ {
		if f.Weight(line) == compare.Essential {
			lines = append(lines, line)
		}
	}
	return lines
}

// turnsUp reports whether half of a cut or more is in the change's new lines, moved or reworked.
func (r *reviewer) turnsUp(old *compare.File, c cut) (bool, error) {
	moves, err := r.patch.Follow(old.Path, c)
	if err != nil {
		return false, err
	}
	found := 0
	for _, line := range c {
		echoed, err := r.patch.Echoes(old, line)
		if err != nil {
			return false, err
		}
		if echoed || len(moves[line]) > 0 {
			found++
		}
	}
	return 2*found >= len(c), nil
}
