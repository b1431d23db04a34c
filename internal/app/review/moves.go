package review

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// ref is a line of a file, without what formatters differ about.
type ref struct {
	file  *File
	index int
	text  string
}

func (f *File) refs(lines []string) []ref {
	refs, unstyled := make([]ref, len(lines)), unstyler(f.Path)
	for i, line := range lines {
		refs[i] = ref{f, i, unstyled(line)}
	}
	return refs
}

func texts(refs []ref) []string {
	lines := make([]string, len(refs))
	for i, r := range refs {
		lines[i] = r.text
	}
	return lines
}

// withoutReformats returns the changed lines, except for blank ones and for
// hunks that a formatter could have made.
func (f *File) withoutReformats(old, current []ref) (removed, added []ref) {
	for o, n := 0, 0; o < len(old) || n < len(current); o, n = o+1, n+1 {
		var was, is []ref
		for ; o < len(old) && f.diff.Removed[o]; o++ {
			was = append(was, old[o])
		}
		for ; n < len(current) && f.diff.Added[n]; n++ {
			is = append(is, current[n])
		}
		if was, is = withoutBlanks(was), withoutBlanks(is); len(was) == len(is) || spell(was) != spell(is) {
			removed, added = append(removed, was...), append(added, is...)
		}
	}
	return removed, added
}

func withoutBlanks(refs []ref) []ref {
	return slices.DeleteFunc(refs, func(r ref) bool { return source.IsBlank(r.text) })
}

// spell joins lines without the brackets that wrapping them may need.
func spell(refs []ref) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t(){}\\", r) {
			return -1
		}
		return r
	}, strings.Join(texts(refs), ""))
}

// withoutCopies drops the lines that stand on both sides. Several equal lines
// may have been moved into one, as when a helper is extracted.
func withoutCopies(old, current []ref) (removed, added []ref) {
	keys := func(refs []ref) map[uint64]bool {
		set := make(map[uint64]bool, len(refs))
		for _, r := range refs {
			set[source.Key(r.text)] = true
		}
		return set
	}
	inOld, inCurrent := keys(old), keys(current)
	return slices.DeleteFunc(old, func(r ref) bool { return inCurrent[source.Key(r.text)] }),
		slices.DeleteFunc(current, func(r ref) bool { return inOld[source.Key(r.text)] })
}

// withoutMatches drops the lines that are the same but for their wrapping.
func withoutMatches(old, current []ref) (removed, added []ref) {
	kept := make([]bool, len(old))
	for i, link := range compare.Match(texts(old), texts(current)) {
		if link.From == 0 || link.Edited {
			added = append(added, current[i])
			continue
		}
		for line := link.From; line <= link.To; line++ {
			kept[line-1] = true
		}
	}
	for i, r := range old {
		if !kept[i] {
			removed = append(removed, r)
		}
	}
	return removed, added
}
