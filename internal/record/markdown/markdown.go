// Package markdown writes and reads decisions.md. docs/export.md specifies
// the format.
package markdown

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/exportfile"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/trailer"
)

const header = "# Decisions\n\n" + exportfile.Signature + " from the history of this repository. " +
	"Change an entry with `git why edit`, not here.\n"

const dateLayout = "2006-01-02 15:04:05 -0700"

// Entry is one decision in the file.
type Entry struct {
	// Record gives the id, the body, the paths, the globs and Guessed. Author
	// and Date must be filled in. Spans and fingerprints are not written.
	decision.Record
	SupersededBy   []string
	Retired        bool
	RetiredBecause string
}

// Mentions reports whether the file names the decision with this id, as an
// entry or as the predecessor or successor of one.
func Mentions(data []byte, id string) bool {
	return strings.Contains(textfile.Decode(data), Code(id))
}

// unique joins the entries that share an id, in order of first appearance.
func unique(entries []Entry) []Entry {
	joined := make([]Entry, 0, len(entries))
	at := make(map[string]int, len(entries))
	for _, e := range entries {
		if i, seen := at[e.ID]; seen {
			joined[i] = join(joined[i], e)
		} else {
			at[e.ID], joined = len(joined), append(joined, e)
		}
	}
	return joined
}

func join(a, b Entry) Entry {
	return Entry{
		Record:         trailer.Merge(a.Record, b.Record),
		SupersededBy:   sortedSet(slices.Concat(a.SupersededBy, b.SupersededBy)),
		Retired:        a.Retired || b.Retired,
		RetiredBecause: max(a.RetiredBecause, b.RetiredBecause),
	}
}

func sortedSet(items []string) []string {
	if len(items) < 2 {
		return items
	}
	return slices.Compact(slices.Sorted(slices.Values(items)))
}
