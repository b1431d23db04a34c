package anchor

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Certainty says how surely a line of a commit belongs to a record.
type Certainty int

// The certainties, from least to most.
const (
	// Unsure lines are a guess: the record names none, or its own may have shifted.
	Unsure Certainty = iota + 1
	// Altered lines stand where the recorded ones stood, before an edit.
	Altered
	// Exact lines are those that were recorded.
	Exact
)

// alteredHash marks a span whose lines were edited on their way into its
// commit. It is the hash of blank lines, which no span consists of.
const alteredHash = "000000"

// Lines maps line numbers, from 1, to their certainty.
type Lines map[int]Certainty

// Numbers returns the line numbers in order.
func (l Lines) Numbers() []int { return slices.Sorted(maps.Keys(l)) }

func (l Lines) mark(from, to int, c Certainty) {
	for line := from; line <= to; line++ {
		l[line] = max(l[line], c)
	}
}

// locate finds the spans of f on the new side of delta. Their numbers may have
// drifted, so it goes by their hashes, then by the prints of single lines, and
// only then by position.
func locate(f decision.File, delta *source.Delta) Lines {
	found, lost := locateWhole(f, delta)
	if len(lost) > 0 && hasEveryPrint(f.Prints, delta, found) {
		// What else would have had a print is a range from before a rewrite, as trailers keep them.
		lost = slices.DeleteFunc(lost, func(s decision.Span) bool {
			return s.To <= len(delta.New) && slices.ContainsFunc(delta.New[s.From-1:s.To], source.IsDistinctive)
		})
	}
	if len(lost) > 0 && !locatePrints(f, lost, delta, found) {
		for _, s := range lost {
			locatePosition(s, len(f.Prints) == 0, delta, found)
		}
	}
	return found
}

// hasEveryPrint reports whether prints are those of the found lines, and no mere sample.
func hasEveryPrint(prints []string, delta *source.Delta, found Lines) bool {
	var marks []string
	for line := range found {
		if source.IsDistinctive(delta.New[line-1]) {
			marks = append(marks, source.Print(delta.Keys[line-1]))
		}
	}
	slices.Sort(marks)
	return len(marks) > 0 && slices.Equal(slices.Compact(marks), slices.Sorted(slices.Values(prints)))
}

// IsEdited reports whether the lines of s were edited since the decision.
func IsEdited(s decision.Span) bool { return s.Hash == alteredHash }

// locateWhole finds the spans that are unchanged, and returns the others,
// moved by the drift of their neighbours.
func locateWhole(f decision.File, delta *source.Delta) (found Lines, lost []decision.Span) {
	found = Lines{}
	drift := 0
	for _, s := range f.Spans {
		if s.Hash == "" {
			continue // it was typed by hand, and the note has pinned it down since
		}
		from, certainty := findSpan(s, drift, delta)
		if certainty == 0 {
			lost = append(lost, shifted(s, drift))
			continue
		}
		drift = from - s.From
		if len(found) == 0 { // those above have had no neighbour until now
			lost = lists.Map(lost, func(above decision.Span) decision.Span { return shifted(above, drift) })
		}
		found.mark(from, s.To+drift, certainty)
	}
	return found, slices.DeleteFunc(lost, func(s decision.Span) bool { return IsEdited(s) && locateEdited(s, f.Prints, delta, found) })
}

func shifted(s decision.Span, by int) decision.Span {
	return decision.Span{From: max(1, s.From+by), To: max(1, s.To+by), Hash: s.Hash}
}

// locateEdited marks an edited span in its place if a print says so, other than
// that of a line which is found already.
func locateEdited(s decision.Span, prints []string, delta *source.Delta, found Lines) bool {
	for line := s.From; line <= s.To && s.To <= len(delta.Keys); line++ {
		if found[line] != Exact && slices.Contains(prints, source.Print(delta.Keys[line-1])) {
			found.mark(s.From, s.To, Altered)
			return true
		}
	}
	return false
}

// findSpan prefers, among equal runs of lines, one that the commit added, and
// then the nearest.
func findSpan(s decision.Span, drift int, delta *source.Delta) (from int, c Certainty) {
	n := s.To - s.From + 1
	if IsEdited(s) {
		return 0, 0
	}
	if s.To <= len(delta.Keys) && source.Hash(delta.Keys[s.From-1:s.To]) == s.Hash &&
		(slices.ContainsFunc(delta.New[s.From-1:s.To], source.IsDistinctive) || slices.Contains(delta.Diff().Added[s.From-1:s.To], true)) {
		return s.From, Exact
	}
	starts := source.Find(delta.Keys, n, s.Hash)
	if added := slices.DeleteFunc(slices.Clone(starts), func(at int) bool { return !slices.Contains(delta.Diff().Added[at:at+n], true) }); len(added) > 0 {
		starts = added
	}
	if len(starts) == 0 {
		return 0, 0
	}
	distance := func(at int) int { return max(at+1-s.From-drift, s.From+drift-at-1) }
	best := slices.MinFunc(starts, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	switch {
	case len(starts) == 1 || distance(best) == 0:
		return best + 1, Exact
	case slices.Contains(delta.Diff().Added[best:best+n], true):
		return best + 1, Unsure
	}
	return 0, 0
}

// locatePrints marks the added lines that match a print and what lies between
// them, and reports whether there were any.
func locatePrints(f decision.File, lost []decision.Span, delta *source.Delta, found Lines) bool {
	budget := 0
	for _, s := range lost {
		budget += s.To - s.From + 1
	}
	hits := printHits(f.Prints, delta, found)
	reach := budget/max(1, len(hits)) + 2
	certainty := Exact
	if slices.ContainsFunc(lost, IsEdited) {
		certainty = Altered // the prints may be of the edited lines
	}
	for i, line := range hits {
		found.mark(line, line, certainty)
		if i > 0 && line-hits[i-1] <= 2*reach && !slices.Contains(delta.Diff().Added[hits[i-1]:line], false) {
			found.mark(hits[i-1], line, Altered)
		}
	}
	for _, line := range hits {
		from, to := addedRun(delta, line)
		if i := slices.IndexFunc(lost, func(s decision.Span) bool { return fitsRun(s, from, to, hits) }); i >= 0 {
			found.mark(lost[i].From, lost[i].To, Altered)
		} else if to-from < budget+2 {
			found.mark(from, to, Altered)
		}
	}
	return len(hits) > 0
}

// fitsRun reports whether a span lies in a run of added lines, and has all the
// hits there. It has then not moved, and the rest of the run is other work.
func fitsRun(s decision.Span, from, to int, hits []int) bool {
	isBeside := func(line int) bool { return from <= line && line < s.From || s.To < line && line <= to }
	return from <= s.From && s.To <= to && !slices.ContainsFunc(hits, isBeside)
}

// printHits returns the lines not yet found that are alone in matching their
// print, either among the added lines or in the whole file.
func printHits(prints []string, delta *source.Delta, found Lines) []int {
	all, added := map[string][]int{}, map[string][]int{}
	for i, key := range delta.Keys {
		if mark := source.Print(key); key != 0 && slices.Contains(prints, mark) {
			if all[mark] = append(all[mark], i+1); delta.Diff().Added[i] {
				added[mark] = append(added[mark], i+1)
			}
		}
	}
	var hits []int
	for mark, lines := range all {
		if len(added[mark]) > 0 {
			lines = added[mark]
		}
		if len(lines) == 1 && found[lines[0]] == 0 && source.IsDistinctive(delta.New[lines[0]-1]) {
			hits = append(hits, lines[0])
		}
	}
	slices.Sort(hits)
	return hits
}

// locatePosition takes the added lines where a span stood. With nothing else
// to go by, it may also take the nearest run of added lines of about its size.
func locatePosition(s decision.Span, mayMove bool, delta *source.Delta, found Lines) {
	added := delta.Diff().Added
	if s.To <= len(added) && !slices.Contains(added[s.From-1:s.To], false) {
		found.mark(s.From, s.To, Altered)
		return
	}
	size := s.To - s.From + 1
	for distance := 0; mayMove && distance <= len(added); distance++ {
		for _, line := range []int{s.From + distance, s.From - distance} {
			if line < 1 || line > len(added) || !added[line-1] || found[line] != 0 || line > 1 && distance > 0 && added[line-2] {
				continue
			}
			if from, to := addedRun(delta, line); to-from < 2*size && 2*(to-from+1) >= size {
				found.mark(from, to, Unsure)
				return
			}
		}
	}
}

// addedRun returns the run of added lines around line, or line alone.
func addedRun(delta *source.Delta, line int) (from, to int) {
	added := delta.Diff().Added
	from, to = line, line
	for added[line-1] && from > 1 && added[from-2] {
		from--
	}
	for added[line-1] && to < len(added) && added[to] {
		to++
	}
	return from, to
}
