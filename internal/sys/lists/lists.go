// Package lists holds the few operations on slices that the standard library lacks.
package lists

import "slices"

// NonNil makes sure that JSON shows [] and not null.
func NonNil[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// AddOnce appends item unless list has it.
func AddOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// Filter returns the items that pass a test, in a new list.
func Filter[T any](items []T, test func(T) bool) (kept []T) {
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Map converts each item. Nil stays nil, and empty stays empty.
func Map[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Range returns the numbers from one to another, both included.
func Range(from, to int) []int {
	all := make([]int, 0, max(0, to-from+1))
	for n := from; n <= to; n++ {
		all = append(all, n)
	}
	return all
}

// A Run is the numbers from one to another, both included.
type Run struct{ From, To int }

// Runs returns the fewest runs that hold just these numbers, in ascending order.
func Runs(numbers []int) (runs []Run) {
	for _, n := range slices.Sorted(slices.Values(numbers)) {
		if last := len(runs) - 1; last >= 0 && n <= runs[last].To+1 {
			runs[last].To = n
		} else {
			runs = append(runs, Run{n, n})
		}
	}
	return runs
}
