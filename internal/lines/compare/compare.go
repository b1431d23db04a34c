// Package compare says where each line went between two versions, and whether
// it still means the same. It parses no language.
//
// A [Comparison] pairs the lines of two versions of one file. A [Patch] does so
// for all the files of a change, through renames and moves among them. Lines
// count from 1. docs/tracing.md has the rules.
package compare

// Link ties a line to the lines of an older version that it comes from.
type Link struct {
	// From and To number the old lines. They differ where lines were joined, and
	// are zero for a line that is new.
	From, To int
	// Edited is set if more than white space, wrapping or position changed.
	Edited bool
	// Moved is set if the line has left the order of those around it, and
	// Reformatted if its text is not byte for byte the same.
	Moved, Reformatted bool
}

// Found reports whether the line was there before.
func (l Link) Found() bool { return l.From > 0 }

// Kind is what a change did to a line, from the least to the most.
type Kind int

// The kinds of change.
const (
	// Same allows for other white space and wrapping.
	Same Kind = iota
	Moved
	// Restyled means other quotes, types, comments or keywords, a mended typo,
	// or a name that was changed throughout.
	Restyled
	// Changed is in meaning.
	Changed
	// Gone is deleted, replaced or commented out.
	Gone
)
