package anchor

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
)

// Evidence returns the files by whose prints the commit that carried a can be
// recognised, less those that the record's placed anchors account for. These may
// hold only a part of it, if its lines went into several commits.
func Evidence(a decision.Anchors, placed ...decision.Anchors) []decision.File {
	switch {
	case len(placed) > 0 && !byOwnLines(a), slices.ContainsFunc(placed, func(p decision.Anchors) bool { return !HasLines(p) }):
		return nil
	case !byOwnLines(a):
		return a.Witness
	}
	return slices.DeleteFunc(slices.Clone(a.Files), func(f decision.File) bool {
		return len(f.Prints) == 0 || slices.ContainsFunc(placed, func(p decision.Anchors) bool { return overlaps(p, f) })
	})
}

func byOwnLines(a decision.Anchors) bool { return len(a.Witness) == 0 && !a.Older }

// overlaps reports whether a names any of the lines of f, or may do so.
func overlaps(a decision.Anchors, f decision.File) bool {
	return slices.ContainsFunc(a.Files, func(other decision.File) bool {
		sameSpan := func(s decision.Span) bool {
			return slices.ContainsFunc(f.Spans, func(t decision.Span) bool { return s.Hash == t.Hash })
		}
		return other.Path == f.Path && len(other.Prints) == 0 || slices.ContainsFunc(other.Spans, sameSpan) ||
			slices.ContainsFunc(other.Prints, func(mark string) bool { return slices.Contains(f.Prints, mark) })
	})
}
