// Package trailer reads and writes the one grammar in which records are
// stored, as commit trailers and as the text of notes. docs/format.md
// specifies it.
package trailer

import (
	"fmt"
	"unicode/utf8"

	"github.com/gitwhy/git-why/decision"
)

// version is the newest version of the format that this program writes.
const version = 1

const (
	maxField      = 4000 // characters
	maxRecord     = 64 << 10
	maxRejections = 64
	maxFiles      = 1000
	maxID         = 128
)

// algorithm tags every fingerprint, so that a later one can stand beside it.
const algorithm = "w1:"

// Check returns an error that names the limit if r is too large to store.
func Check(r decision.Record) error {
	for _, f := range appendField(textFields(r.Body), "Link", r.Links...) {
		if n := utf8.RuneCountInString(f.Value); n > maxField {
			return fmt.Errorf("%s is %d characters long, and the limit is 4,000: shorten it", fieldName(f.Key), n)
		}
	}
	return checkSize(r, len(Format(r)))
}

// checkSize holds the limits that a reader enforces too.
func checkSize(r decision.Record, size int) error {
	switch {
	case len(r.Rejected) > maxRejections:
		return fmt.Errorf("the record has %d rejected options, and the limit is 64: split the decision", len(r.Rejected))
	case len(r.Files)+len(r.Globs) > maxFiles:
		return fmt.Errorf("the record names %d files, and the limit is 1,000: name their folders", len(r.Files)+len(r.Globs))
	case size > maxRecord:
		return fmt.Errorf("the record takes %d bytes, and the limit is 64 KiB: shorten or split it", size)
	}
	return nil
}
