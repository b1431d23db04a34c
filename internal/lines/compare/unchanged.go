package compare

import (
	"cmp"
	"slices"
)

// margin is how many lines on each side of a change are left to the matcher.
// A diff cannot be trusted there: it pairs any brace with any other.
const margin = 24

// A run is a stretch of lines that stands at n in the new version and at o in the old.
type run struct{ n, o, length int }

// unchangedRuns returns, in order, the stretches that lie too deep in unchanged text
// to have been touched.
func unchangedRuns(old, current []string) []run {
	shorter := min(len(old), len(current))
	head, tail := 0, 0
	for head < shorter && old[head] == current[head] {
		head++
	}
	if head == len(old) && head == len(current) {
		return []run{{length: head}}
	}
	for tail < shorter && old[len(old)-1-tail] == current[len(current)-1-tail] {
		tail++
	}
	// Where the two overlap, the change could stand anywhere in the overlap.
	head, tail = min(head, shorter-tail), min(tail, shorter-head)

	var runs []run
	if head > margin {
		runs = append(runs, run{length: head - margin})
	}
	for _, r := range inOrder(longRuns(old[head:len(old)-tail], current[head:len(current)-tail])) {
		runs = append(runs, run{head + r.n, head + r.o, r.length})
	}
	if length := tail - margin; length > 0 {
		runs = append(runs, run{len(current) - length, len(old) - length, length})
	}
	return runs
}

// longRuns returns the shared stretches that hold a line which the old version
// has only once, each without its margins.
func longRuns(old, current []string) []run {
	if min(len(old), len(current)) <= 2*margin {
		return nil
	}
	const repeated = -1
	place := make(map[string]int, len(old))
	for o, line := range old {
		if _, seen := place[line]; seen {
			o = repeated
		}
		place[line] = o
	}
	var runs []run
	for n, floor := 0, 0; n < len(current); n++ {
		o, ok := place[current[n]]
		if !ok || o == repeated {
			continue
		}
		r := run{n, o, 1}
		for r.n > floor && r.o > 0 && current[r.n-1] == old[r.o-1] {
			r = run{r.n - 1, r.o - 1, r.length + 1}
		}
		for r.n+r.length < len(current) && r.o+r.length < len(old) && current[r.n+r.length] == old[r.o+r.length] {
			r.length++
		}
		if r.length > 2*margin {
			runs = append(runs, run{r.n + margin, r.o + margin, r.length - 2*margin})
		}
		floor = r.n + r.length
		n = floor - 1
	}
	return runs
}

// inOrder keeps, longest first, the runs that neither cross nor overlap one
// that was kept.
func inOrder(runs []run) []run {
	slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(b.length, a.length) })
	var kept []run
	for _, r := range runs {
		at, _ := slices.BinarySearchFunc(kept, r, func(a, b run) int { return cmp.Compare(a.n, b.n) })
		if (at == 0 || kept[at-1].o+kept[at-1].length <= r.o) && (at == len(kept) || r.o+r.length <= kept[at].o) {
			kept = slices.Insert(kept, at, r)
		}
	}
	return kept
}
