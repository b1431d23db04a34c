package carry

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
)

// corrected returns the body of r with what the user changed in its trailers
// while rewording, as a new revision. Before and after are its copies in the
// two messages. What was only removed or cut short is no correction, because
// tools do that to a message.
func corrected(r decision.Record, before, after []decision.Record) decision.Body {
	if len(before) == 0 || len(after) != 1 || before[0].Revision != after[0].Revision {
		return r.Body
	}
	was, now, body := before[0], after[0], r.Body
	revised := r.Revision + 1
	if !strings.HasPrefix(was.Text, now.Text) {
		body.Text, body.Revision = now.Text, revised
	}
	if !strings.HasPrefix(was.Because, now.Because) {
		body.Because, body.Revision = now.Because, revised
	}
	// A list that the trailers held only in part would lose its other items.
	if slices.Equal(was.Rejected, r.Rejected) && addsTo(was.Rejected, now.Rejected, decision.Rejection.String) {
		body.Rejected, body.Revision = now.Rejected, revised
	}
	if slices.Equal(was.Constraints, r.Constraints) && addsTo(was.Constraints, now.Constraints, strings.TrimSpace) {
		body.Constraints, body.Revision = now.Constraints, revised
	}
	return body
}

// addsTo reports whether now has an item with which no item of was begins.
func addsTo[T any](was, now []T, text func(T) string) bool {
	return slices.ContainsFunc(now, func(n T) bool {
		return !slices.ContainsFunc(was, func(w T) bool { return strings.HasPrefix(text(w), text(n)) })
	})
}
