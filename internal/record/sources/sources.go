// Package sources lists the formats in which commits carry records: ours, and
// those of other tools. The index reads them all alike, and names none.
package sources

import (
	"cmp"
	"context"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Source reads one format of records from commit messages and notes.
type Source interface {
	// Foreign reports whether the format is another tool's. Its records are read
	// where they stand, and never copied to another commit or into a note.
	Foreign() bool
	// Owns reports whether ref holds notes in this format.
	Owns(ref string) bool
	// Skips reports whether a ref that it owns is not to be read at present.
	Skips(ctx context.Context, reader *history.Reader, refs history.Refs, ref string) (bool, error)
	// Read returns what a commit holds, given its notes as one text. It is asked
	// about every commit, so it must be quick to find nothing.
	Read(c history.Commit, note string) Found
	// Join combines two declarations of one id. It is associative.
	Join(older, newer decision.Record) decision.Record
}

// Found is what one commit holds in one format.
type Found struct{ Note, Message Part }

// Part is what a note or a message holds.
type Part struct {
	// Records has each id once. A record has no id if its author gave none.
	Records []decision.Record
	// Problem says what could not be read, and where.
	Problem string
}

// All lists the sources, ours first. The index stores positions in this list,
// so its version must rise with any change.
var All = [...]Source{ours{}, lore{}}

// once joins the records that have the same id or, without one, the same text.
func once(s Source, records []decision.Record) []decision.Record {
	return lists.Join(records, func(r decision.Record) string { return cmp.Or(r.ID, " "+r.Text) }, s.Join)
}
