// Package message reads commit messages as people and hosting services write
// them: what is worth quoting, what they refer to, and what kind of change they
// announce. It knows English words only. A message in another language is still
// quoted, from its beginning. docs/history.md has the rules.
package message

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/trailer"
)

// WithoutRecords takes the lines of the records out of a message's body.
func WithoutRecords(body string) string {
	records := trailer.ParseMessage("subject\n\n" + body).Records
	if len(records) == 0 {
		return body
	}
	isKnown := func(r decision.Record) bool {
		return slices.ContainsFunc(records, func(known decision.Record) bool { return known.Text == r.Text })
	}
	var kept []string
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(body, "\r\n", "\n"), "\n\n") {
		parts := []string{paragraph}
		if parsed := trailer.ParseNote(paragraph); slices.ContainsFunc(parsed.Records, isKnown) {
			parts = parsed.Rest
		}
		for _, part := range parts {
			kept = append(kept, strings.TrimRight(part, "\n"))
		}
	}
	return strings.Join(kept, "\n\n")
}
