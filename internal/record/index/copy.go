package index

import (
	"time"

	"github.com/gitwhy/git-why/decision"
)

// Marks say where a [Copy] was found.
type Marks uint8

// The marks of a copy.
const (
	InMessage Marks = 1 << iota
	InNote
	// Adopted copies are stored on a commit that was rewritten into this one.
	Adopted
	// Squashed copies are in a message that was joined from several.
	Squashed
	// OnMerge copies are on a merge, to which blame credits no line.
	OnMerge
	// Foreign copies are in another tool's format.
	Foreign
	// Queued and Exported copies have no commit: they are pending, or known
	// only from decisions.md.
	Queued
	Exported
)

// Copy is a record as one commit carries it.
type Copy struct {
	Record decision.Record
	Marks  Marks

	Commit          string
	Author, Subject string
	Authored        time.Time
	// Changed lists the commit's files, for a record that names none.
	Changed []string
	// Guess is set for an adopted copy that only content ties to its commit.
	Guess bool

	order uint64 // zero if the commit is not reachable
	// source is the place in the list of sources of its format, or of the last if it has several.
	source int
	clues  clues // of a stranded copy
}

// Has reports whether the copy has any of these marks.
func (c Copy) Has(marks Marks) bool { return c.Marks&marks != 0 }

// Paths returns the files and folders that the copy is about.
func (c Copy) Paths() []string {
	if len(c.Record.Files)+len(c.Record.Globs) == 0 {
		return c.Changed
	}
	return c.Record.Paths()
}

// Committed returns a time no earlier than that of the copy's commit.
func (c Copy) Committed() time.Time { return timeOf(c.order) }

func (c Copy) stranded() bool { return c.order == 0 }
