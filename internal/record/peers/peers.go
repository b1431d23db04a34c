// Package peers reads the records that CommitLore and Lore keep in commit
// trailers and notes. Neither has a key for what was chosen, so the commit's
// subject serves as the decision and its body as the reason.
package peers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// The values of a record's Source.
const (
	CommitLore = "commitlore"
	Lore       = "lore"
)

// FromMessage returns the records in a commit message. They have no anchors,
// and no id if their author gave none.
func FromMessage(message string) []decision.Record {
	if !mentionsKey(message) {
		return nil
	}
	var records []decision.Record
	for _, s := range sections(message) {
		reason := s.reason()
		for _, b := range s.blocks {
			records = append(records, b.record(s.subject, reason))
		}
	}
	return records
}

// FromNote returns the records in a note of refs/notes/commitlore, given the
// subject and the body of the commit that it is on.
func FromNote(note, subject, body string) []decision.Record {
	var records []decision.Record
	story := opening(subject, body)
	reason := story.reason()
	for _, lines := range paragraphs(note) {
		if b, ok := parseBlock(lines); ok && b.source() != "" {
			records = append(records, b.record(story.subject, reason))
		}
	}
	return records
}

// Join combines two declarations of one id. Single keys take the newer value
// and repeatable keys add up. The words stay those of the older commit, which
// made the decision; so do the anchors.
func Join(older, newer decision.Record) decision.Record {
	r := older
	r.Text, r.Because = cmp.Or(older.Text, newer.Text), cmp.Or(older.Because, newer.Because)
	r.Expires = cmp.Or(newer.Expires, older.Expires)
	r.Rejected = union(older.Rejected, newer.Rejected)
	r.Constraints = union(older.Constraints, newer.Constraints)
	r.Supersedes = union(older.Supersedes, newer.Supersedes)
	r.Extra = lists.Join(slices.Concat(older.Extra, newer.Extra), identity, func(_, later decision.Field) decision.Field { return later })
	return r
}

func union[T comparable](a, b []T) []T { return lists.Unique(slices.Concat(a, b)) }

// identity is alike for two fields of which the later replaces the earlier.
func identity(f decision.Field) decision.Field {
	if isSingle(f.Key) {
		f.Value = ""
	}
	return f
}

// mentionsKey lets ordinary messages pass without being split.
func mentionsKey(message string) bool {
	for {
		colon := strings.IndexByte(message, ':')
		if colon < 0 {
			return false
		}
		start := colon
		for start > 0 && isKeyByte(message[start-1]) {
			start--
		}
		if isTelling(message[start:colon]) {
			return true
		}
		message = message[colon+1:]
	}
}
