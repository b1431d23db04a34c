// Package review judges a change by its text alone: which of the old lines it
// really rewrites or deletes, and which rejected options its new lines seem to
// bring back. docs/review.md has the rules.
package review

import (
	"github.com/gitwhy/git-why/internal/lines/source"
)

// File is one file before and after the change. A side without it has no lines.
type File struct {
	OldPath, Path string
	Old, New      []string

	// Lost are the numbers of the old lines that are rewritten or deleted, and
	// Fresh those of the new lines that are not merely moved or reformatted.
	// [Compare] fills them in.
	Lost, Fresh []int

	diff source.Diff
}

// maxPool bounds the lines among which a block that was both moved to another
// file and wrapped anew is sought. Lines that are only moved are always found.
const maxPool = 20000

// Compare finds the lost and the fresh lines of each file.
func Compare(files []*File) {
	var old, current []ref
	for _, f := range files {
		was, is := f.refs(f.Old), f.refs(f.New)
		f.diff = source.CompareKeys(texts(was), texts(is))
		was, is = f.withoutReformats(was, is)
		old, current = append(old, was...), append(current, is...)
	}
	if len(old) > 0 && len(current) > 0 && len(old)+len(current) <= maxPool {
		old, current = withoutMatches(old, current)
	}
	old, current = withoutCopies(old, current)
	for _, r := range old {
		r.file.Lost = append(r.file.Lost, r.index+1)
	}
	for _, r := range current {
		r.file.Fresh = append(r.file.Fresh, r.index+1)
	}
}

// NewLine returns the line of the new file that stands where an old one stood,
// or 0 if the new file has no lines.
func (f *File) NewLine(old int) int {
	unchanged, within := 0, 0
	for _, removed := range f.diff.Removed[:old-1] {
		if within++; !removed {
			unchanged, within = unchanged+1, 0
		}
	}
	n := 0
	for ; unchanged > 0; n++ {
		if !f.diff.Added[n] {
			unchanged--
		}
	}
	for ; within > 0 && n+1 < len(f.New) && f.diff.Added[n] && f.diff.Added[n+1]; within-- {
		n++
	}
	return min(n+1, len(f.New))
}
