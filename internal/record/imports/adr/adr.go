// Package adr reads architecture decision records. Where a file leaves doubt, a
// field stays empty or the file is refused: nothing is guessed.
package adr

import (
	"errors"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// File is a record's path, with slashes, and its text.
type File struct{ Name, Text string }

// Record is what a file says.
type Record struct {
	Name, Title, Author string
	// Date is zero if the file gives none.
	Date    time.Time
	DayOnly bool

	Because  string
	Rejected []decision.Rejection
	Details  []decision.Field

	// Supersedes and SupersededBy hold the names of other files.
	Supersedes, SupersededBy []string
	// Ended says why the record is not in force, if it is not.
	Ended string

	// Err says why the file is not to be imported. Title is empty if that is
	// because it is no record at all.
	Err error
	// Warnings say what was left out of a record, or is in doubt.
	Warnings []string
}

// The reasons why a file is no record.
var (
	ErrTemplate   = errors.New("it is a template")
	ErrNoDecision = errors.New(`it has no section "Decision", nor a status and a context: add either, in English`)
)

// Read returns a record for each of files, which may name each other.
func Read(files []File) []Record {
	all := collection(lists.Map(files, parse))
	return lists.Map(all, all.record)
}

// IsPlainly reports whether a file is a record by its content alone: it has a
// decision under that name, and a status or a context.
func IsPlainly(f File) bool {
	d := parse(f)
	return d.check() == nil && d.find(decided) != nil && (len(d.statusLines()) > 0 || d.find(context) != nil)
}

// collection is the files that are read together.
type collection []*document

func (c collection) record(d *document) Record {
	if err := d.check(); err != nil {
		return Record{Name: d.name, Err: err}
	}
	r := Record{Name: d.name, Title: d.title, Author: d.author()}
	c.setStatus(&r, d)
	if r.Err == nil {
		c.setDate(&r, d)
		d.setText(&r)
	}
	return r
}

// check fails for a file that is no record.
func (d *document) check() error {
	hasStatus := len(d.statusLines()) > 0
	switch {
	case isPlaceholder(d.title), isPlaceholder(prose(d.decision.ownBlocks())) && !hasStatus:
		return ErrTemplate
	case d.find(decided) != nil:
	case d.decision != nil && (hasStatus || d.number != ""):
	case hasStatus && (d.find(context) != nil || d.find(rationale) != nil || d.number != ""):
	default:
		return ErrNoDecision
	}
	return nil
}
