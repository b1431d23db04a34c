package source

import (
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Diff says which lines differ between two versions of a file.
type Diff struct {
	// Removed has an element for each old line, and Added for each new one.
	Removed, Added []bool
}

// Compare diffs two versions as git would, with changes of white space counted.
func Compare(old, current []string) Diff { return compare(old, current, old, current) }

// CompareKeys diffs two versions, blind to white space.
func CompareKeys(old, current []string) Diff { return compare(old, current, Keys(old), Keys(current)) }

// Origins returns for each new line the index of the same old line, or -1.
func (d Diff) Origins() []int {
	origins := make([]int, len(d.Added))
	at := 0
	for i, added := range d.Added {
		if origins[i] = -1; !added {
			for d.Removed[at] {
				at++
			}
			origins[i], at = at, at+1
		}
	}
	return origins
}

func compare[K comparable](old, current []string, a, b []K) Diff {
	d := Diff{Removed: make([]bool, len(a)), Added: make([]bool, len(b))}
	start, endA, endB := 0, len(a), len(b)
	for start < min(endA, endB) && a[start] == b[start] {
		start++
	}
	for start < min(endA, endB) && a[endA-1] == b[endB-1] {
		endA, endB = endA-1, endB-1
	}
	mark(a[start:endA], b[start:endB], d.Removed[start:endA], d.Added[start:endB])
	slide(old, a, d.Removed)
	slide(current, b, d.Added)
	return d
}

// mostDiffed bounds the lines that the diff engine is given at once, since its
// time can grow with their square. No clock does that, so that a busy machine
// gets the same result.
const mostDiffed = 12_000

// mark diffs the lines that both sides have, each standing as one rune.
func mark[K comparable](a, b []K, removed, added []bool) {
	const firstRune = 0xE000 // past the surrogates
	inA := make(map[K]bool, len(a))
	for _, key := range a {
		inA[key] = true
	}
	shared := map[K]rune{}
	for _, key := range b {
		if inA[key] && shared[key] == 0 && firstRune+len(shared) <= utf8.MaxRune {
			shared[key] = firstRune + rune(len(shared))
		}
	}
	runesA, atA := spell(a, shared, removed)
	runesB, atB := spell(b, shared, added)
	sharedRuns(runesA, runesB, 0, 0, func(i, j int) {
		removed[atA[i]], added[atB[j]] = false, false
	})
}

// sharedRuns calls same for each pair of runes that stay, with their indices
// plus the offsets. What is too long is cut at a rune that each side has once.
func sharedRuns(a, b []rune, offsetA, offsetB int, same func(i, j int)) {
	if len(a)+len(b) > mostDiffed {
		if i, j, found := middle(a, b); found {
			sharedRuns(a[:i], b[:j], offsetA, offsetB, same)
			same(offsetA+i, offsetB+j)
			sharedRuns(a[i+1:], b[j+1:], offsetA+i+1, offsetB+j+1, same)
		}
		return
	}
	engine := diffmatchpatch.New()
	engine.DiffTimeout = 0
	for _, piece := range engine.DiffMainRunes(a, b, false) {
		n := utf8.RuneCountInString(piece.Text)
		for i := 0; i < n && piece.Type == diffmatchpatch.DiffEqual; i++ {
			same(offsetA+i, offsetB+i)
		}
		if piece.Type != diffmatchpatch.DiffInsert {
			offsetA += n
		}
		if piece.Type != diffmatchpatch.DiffDelete {
			offsetB += n
		}
	}
}

// middle returns where the median of the runes that each side has once stands.
func middle(a, b []rune) (i, j int, found bool) {
	inA, inB := places(a), places(b)
	var unique []rune
	for _, r := range a {
		if at, shared := inB[r]; shared && at >= 0 && inA[r] >= 0 {
			unique = append(unique, r)
		}
	}
	if len(unique) == 0 {
		return 0, 0, false
	}
	r := unique[len(unique)/2]
	return inA[r], inB[r], true
}

// places returns the index of each rune, or -1 for one that repeats.
func places(runes []rune) map[rune]int {
	at := map[rune]int{}
	for i, r := range runes {
		if _, repeats := at[r]; repeats {
			i = -1
		}
		at[r] = i
	}
	return at
}

// spell marks every line as changed, and returns the runes of the shared ones
// with their positions.
func spell[K comparable](keys []K, shared map[K]rune, changed []bool) (runes []rune, at []int) {
	for i, key := range keys {
		changed[i] = true
		if r := shared[key]; r != 0 {
			runes, at = append(runes, r), append(at, i)
		}
	}
	return runes, at
}

// slide moves each run of changed lines that could as well stand higher or
// lower to where it reads as whole blocks, so that a new function owns its own
// closing brace.
func slide[K comparable](lines []string, keys []K, changed []bool) {
	for end := 0; end < len(keys); {
		start := end
		if !changed[start] {
			end++
			continue
		}
		for end < len(keys) && changed[end] {
			end++
		}
		for start > 0 && keys[start-1] == keys[end-1] {
			start, end = start-1, end-1
			changed[start], changed[end] = true, false
			for start > 0 && changed[start-1] {
				start--
			}
		}
		best, bestCost := end, splitCost(lines, start)+splitCost(lines, end)
		for end < len(keys) && keys[start] == keys[end] {
			changed[start], changed[end] = false, true
			start, end = start+1, end+1
			joined := end < len(keys) && changed[end]
			for end < len(keys) && changed[end] {
				end++
			}
			if cost := splitCost(lines, start) + splitCost(lines, end); joined || cost <= bestCost {
				best, bestCost = end, cost
			}
		}
		for end > best {
			start, end = start-1, end-1
			changed[start], changed[end] = true, false
		}
	}
}

// splitCost is low where a block begins: after a blank line, at little indentation.
func splitCost(lines []string, at int) int {
	cost := 0
	if at > 0 && at < len(lines) && !IsBlank(lines[at-1]) {
		cost = 3
		if !IsBlank(lines[at]) {
			cost = 6
		}
	}
	for _, line := range lines[at:min(len(lines), at+20)] {
		if width := indent(line); width >= 0 {
			return cost + 2*width
		}
	}
	return cost
}
