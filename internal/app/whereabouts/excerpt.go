package whereabouts

import (
	"slices"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

const excerptLines, excerptWidth = 8, 160

// bestRun returns the spot at those of a decision's lines in a file that tell most.
func bestRun(file *compare.File, lines []int) weighed {
	best := weighed{Spot: Spot{Path: file.Path}}
	for _, run := range joinedRuns(file, lines) {
		candidate := weigh(file, run)
		if byWeight(candidate, best) < 0 {
			best = candidate
		}
	}
	if best.Line > 0 {
		shown := file.Lines[best.Line-1 : min(best.EndLine, best.Line-1+excerptLines)]
		best.Excerpt = lists.Map(shown, func(line string) string { return textfile.Shorten(line, excerptWidth) })
	}
	return best
}

// joinedRuns lets no blank line or brace part two runs, and no blank line begin or end one.
func joinedRuns(file *compare.File, lines []int) (runs []lists.Run) {
	saysNothing := func(line int) bool { return file.Weight(line) <= compare.Common }
	lines = lists.Filter(lines, func(line int) bool { return line <= len(file.Lines) && file.Weight(line) > compare.Blank })
	for _, run := range lists.Runs(lines) {
		last := len(runs) - 1
		if last >= 0 && allBetween(runs[last], run, saysNothing) {
			runs[last].To = run.To
		} else {
			runs = append(runs, run)
		}
	}
	return runs
}

func allBetween(above, below lists.Run, test func(line int) bool) bool {
	for line := above.To + 1; line < below.From; line++ {
		if !test(line) {
			return false
		}
	}
	return true
}

func weigh(file *compare.File, run lists.Run) weighed {
	spot := Spot{Path: file.Path, Line: run.From, EndLine: run.To}
	if compare.IsGenerated(file.Path) {
		return weighed{spot, compare.Common, 1}
	}
	weights := lists.Map(lists.Range(run.From, run.To), file.Weight)
	heaviest := slices.Max(weights)
	lines := len(lists.Filter(weights, func(w compare.Weight) bool { return w == heaviest }))
	return weighed{spot, heaviest, lines}
}
