package transfer

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// Sought returns the files by whose prints the commit that carried a can be
// recognised, less those that the record's placed anchors account for. These may
// hold only a part of it, if its lines went into several commits.
func Sought(a decision.Anchors, placed ...decision.Anchors) []decision.File {
	switch {
	case len(placed) > 0 && !ByOwnLines(a), slices.ContainsFunc(placed, func(p decision.Anchors) bool { return !anchor.HasLines(p) }):
		return nil
	case a.Older && !anchor.HasLines(a): // it is about a merge, whose change is the work of others
		return nil
	case !ByOwnLines(a):
		return a.Witness
	}
	return slices.DeleteFunc(slices.Clone(a.Files), func(f decision.File) bool {
		return len(f.Prints) == 0 || slices.ContainsFunc(placed, func(p decision.Anchors) bool { return overlaps(p, f) })
	})
}

// ByOwnLines reports whether the lines of a are enough to recognise its commit.
func ByOwnLines(a decision.Anchors) bool { return len(a.Witness) == 0 && !a.Older }

// overlaps reports whether a names any of the lines of f, or may do so.
func overlaps(a decision.Anchors, f decision.File) bool {
	sameSpan := func(s decision.Span) bool {
		return slices.ContainsFunc(f.Spans, func(t decision.Span) bool { return s.Hash == t.Hash })
	}
	samePrint := func(mark string) bool { return slices.Contains(f.Prints, mark) }
	return slices.ContainsFunc(a.Files, func(other decision.File) bool {
		unknown := len(other.Prints) == 0 || slices.ContainsFunc(other.Spans, anchor.IsEdited)
		return other.Path == f.Path && unknown || slices.ContainsFunc(other.Spans, sameSpan) || slices.ContainsFunc(other.Prints, samePrint)
	})
}

// Turnover returns the prints of the lines that c adds to or removes from the
// files for which wanted holds. Only evidence that has some of them can prove anything.
func Turnover(c *anchor.Change, wanted func(history.Change) bool) ([]string, error) {
	const mostPrints, atOnce = 100_000, 64
	changes := slices.DeleteFunc(slices.Clone(c.Changes), func(file history.Change) bool { return !wanted(file) })
	prints := map[string]bool{}
	for batch := range slices.Chunk(changes[:min(len(changes), 10*mostFiles)], atOnce) {
		if err := c.Reader.Files.Load(batch); err != nil {
			return nil, err
		}
		for _, file := range batch {
			old, oldErr := c.Reader.Files.File(file.Path, file.Old)
			current, newErr := c.Reader.Files.File(file.Path, file.New)
			if err := errors.Join(oldErr, newErr); err != nil {
				return nil, err
			}
			if len(prints) < mostPrints {
				addGains(prints, old, current)
				addGains(prints, current, old)
			}
		}
	}
	return slices.Collect(maps.Keys(prints)), nil
}

func addGains(prints map[string]bool, old, current *compare.File) {
	if gains := anchor.Gains(old, current); len(gains) <= anchor.MostLines {
		for _, line := range gains {
			prints[anchor.Print(current, line)] = true
		}
	}
}

// ClockMargin is how wrong a clock may be. Dates only bound a search, and only
// where ancestry cannot.
const ClockMargin = 30 * 24 * time.Hour

// LongBefore reports whether a was before b, whatever the clocks said.
func LongBefore(a, b time.Time) bool { return a.Add(ClockMargin).Before(b) }

// EvidenceOf returns the evidence that these files give for a record of commit.
func EvidenceOf(a decision.Anchors, files []decision.File, commit string) Evidence {
	return Evidence{Files: files, Base: commit + "^", Divisible: ByOwnLines(a) && !a.Guessed}
}
