package tui

import (
	"slices"

	"github.com/gitwhy/git-why/internal/sys/lists"
)

// idWidth returns the columns in which git-why's own ids are whole, and any
// others differ before the mark of a cut.
func idWidth(entries []entry) int {
	const own = 10
	ids := lists.Map(entries, func(e entry) string { return e.id })
	slices.Sort(ids)
	width, longest := own, 0
	for i, id := range ids {
		longest = max(longest, len(id))
		if i > 0 {
			width = max(width, sharedLength(ids[i-1], id)+2) // one to differ, and one for the mark
		}
	}
	return min(width, longest)
}

func sharedLength(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
