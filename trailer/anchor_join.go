package trailer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
)

// canonical sorts the anchors and joins those of one path, so that equal sets
// are written alike.
func canonical(a decision.Anchors) decision.Anchors {
	a.Files, a.Witness = joinFiles(a.Files, false), joinFiles(a.Witness, true)
	a.Globs = sortedSet(a.Globs, strings.Compare)
	return a
}

// joinFiles makes one entry of each path. Witnesses keep added and deleted
// lines apart; among files, lines that exist outrank a removal.
func joinFiles(files []decision.File, witness bool) []decision.File {
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b decision.File) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(fileRank(a), fileRank(b)))
	})
	joined := files[:0]
	for _, f := range files {
		if n := len(joined); n > 0 && joined[n-1].Path == f.Path {
			last := &joined[n-1]
			if fileRank(*last) == fileRank(f) {
				last.Spans, last.Prints = slices.Concat(last.Spans, f.Spans), slices.Concat(last.Prints, f.Prints)
				continue
			}
			if !witness {
				continue
			}
		}
		joined = append(joined, f)
	}
	for i := range joined {
		joined[i].Spans = sortedSet(joined[i].Spans, compareSpans)
		joined[i].Prints = sortedSet(joined[i].Prints, strings.Compare)
	}
	return joined
}

// fileRank orders the ways to name a path from the most exact to the least.
func fileRank(f decision.File) int {
	switch {
	case len(f.Spans) > 0:
		return 0
	case f.Removal:
		return 1
	}
	return 2
}

func hasLines(f decision.File) bool { return len(f.Spans) > 0 || f.Removal }

func compareSpans(a, b decision.Span) int {
	return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), strings.Compare(a.Hash, b.Hash))
}

func sortedSet[T comparable](items []T, compare func(a, b T) int) []T {
	if len(items) < 2 {
		return items
	}
	return slices.Compact(slices.SortedFunc(slices.Values(items), compare))
}
