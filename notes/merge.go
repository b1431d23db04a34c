// Package notes stores records as git notes under refs/notes/why. It merges
// them by id, and moves the ref only by compare-and-swap, so that no writer
// overwrites another.
package notes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/trailer"
)

// Merge returns the note that holds everything in the given notes: each record
// once, oldest first, and then any text that is not a record. The order and
// the grouping of merges make no difference to the result.
func Merge(notes ...string) string {
	var records []decision.Record
	var rest []string
	for _, note := range notes {
		parsed := trailer.ParseNote(note)
		records = append(records, parsed.Records...)
		rest = append(rest, parsed.Rest...)
	}
	records = lists.Join(records, identity, trailer.Merge)
	slices.SortFunc(records, func(a, b decision.Record) int {
		return cmp.Or(a.Date.Compare(b.Date), strings.Compare(identity(a), identity(b)))
	})
	paragraphs := make([]string, len(records))
	for i, r := range records {
		paragraphs[i] = trailer.Format(r)
	}
	slices.Sort(rest)
	return strings.Join(append(paragraphs, slices.Compact(rest)...), "\n")
}

// identity tells records apart, also those typed without an id.
func identity(r decision.Record) string { return cmp.Or(r.ID, " "+r.Text) }
