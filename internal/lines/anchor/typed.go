package anchor

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// A range typed by hand has no hash, so nothing in it tells whether a rebase
// has shifted its lines. Only the commit can: by its dates, and by how the
// range lies over what it changed.

func isTyped(f decision.File) bool {
	return !slices.ContainsFunc(f.Spans, func(s decision.Span) bool { return s.Hash != "" })
}

// locateIn is [locate] for a delta of commit, which may have been rewritten.
func locateIn(reader *history.Reader, commit string, f decision.File, delta *source.Delta) (Lines, error) {
	if !isTyped(f) {
		return locate(f, delta), nil
	}
	stored, err := reader.Stored(commit)
	c, _ := stored.Commit() // dates have no encoding
	return locateTyped(f, delta, c.LooksRewritten()), err
}

func locateTyped(f decision.File, delta *source.Delta, rewritten bool) Lines {
	found, runs := Lines{}, addedRuns(delta)
	for _, typed := range f.Spans {
		s := trimmed(typed, delta)
		if s.From > s.To {
			s = typed
		}
		if len(delta.Old) == 0 || fits(s, runs) || !rewritten && !looksShifted(s, runs) {
			found.mark(typed.From, min(typed.To, len(delta.New)), Exact)
			continue
		}
		twin, ok := nearestOfItsSize(s, runs)
		if ok {
			found.mark(twin.From, twin.To, Unsure)
		}
		if !ok || !rewritten || slices.ContainsFunc(runs, func(run decision.Span) bool { return contains(run, s) }) {
			found.mark(typed.From, min(typed.To, len(delta.New)), Unsure)
		}
	}
	return found
}

// addedRuns returns the runs of added lines, without blank lines at their ends.
func addedRuns(delta *source.Delta) []decision.Span {
	return spansOf(delta.Added(), delta.Keys)
}

// trimmed returns s without the blank lines at its ends.
func trimmed(s decision.Span, delta *source.Delta) decision.Span {
	for s.From <= min(s.To, len(delta.Keys)) && delta.Keys[s.From-1] == 0 {
		s.From++
	}
	for s.From <= s.To && s.To <= len(delta.Keys) && delta.Keys[s.To-1] == 0 {
		s.To--
	}
	return s
}

// fits reports whether s begins where a run begins, and ends where one ends.
func fits(s decision.Span, runs []decision.Span) bool {
	return slices.ContainsFunc(runs, func(run decision.Span) bool { return run.From == s.From }) &&
		slices.ContainsFunc(runs, func(run decision.Span) bool { return run.To == s.To })
}

// looksShifted reports whether lines were added, and s is neither within a run
// of them nor around one.
func looksShifted(s decision.Span, runs []decision.Span) bool {
	return len(runs) > 0 && !slices.ContainsFunc(runs, func(run decision.Span) bool { return contains(run, s) || contains(s, run) })
}

func contains(outer, inner decision.Span) bool {
	return outer.From <= inner.From && inner.To <= outer.To
}

func nearestOfItsSize(s decision.Span, runs []decision.Span) (decision.Span, bool) {
	runs = slices.DeleteFunc(slices.Clone(runs), func(run decision.Span) bool { return run.To-run.From != s.To-s.From })
	if len(runs) == 0 {
		return s, false
	}
	distance := func(run decision.Span) int { return max(run.From-s.From, s.From-run.From) }
	return slices.MinFunc(runs, func(a, b decision.Span) int { return distance(a) - distance(b) }), true
}
