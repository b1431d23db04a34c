// Package timeline merges the decisions with what the agents did in this clone.
package timeline

import (
	"context"
	"iter"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/list"
	"github.com/gitwhy/git-why/internal/app/session"
)

// Request is documented as why.TimelineRequest.
type Request struct {
	Paths          []string
	Since          time.Time
	IncludePrompts bool
}

// Event is documented as why.Event.
type Event struct {
	Type     string
	Time     time.Time
	Agent    string
	Session  string
	Subagent string
	Model    string
	Source   string
	Path     string
	Prompt   string
	Decision *decision.Decision
}

// Run yields decisions, in force or not, and the activity of agents, newest
// first. An error ends it.
func Run(ctx context.Context, r *session.Repo, request Request) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		next, stop := iter.Pull2(activity(ctx, r, request))
		defer stop()
		event, err, more := next()
		// flush yields the activity after a time, and reports whether to go on.
		flush := func(after time.Time) bool {
			for ; more && (err != nil || event.Time.After(after)); event, err, more = next() {
				if !yield(event, err) || err != nil {
					return false
				}
			}
			return true
		}
		for d, err := range list.Log(ctx, r, list.Filter{Paths: request.Paths, Since: request.Since, All: true}) {
			if err != nil {
				yield(Event{}, err)
				return
			}
			// A decision's date has no fraction, and as a rule it follows the edit.
			if !flush(d.Date.Add(time.Second)) || !yield(Event{Type: "decision", Time: d.Date, Agent: d.Agent, Decision: &d}, nil) {
				return
			}
		}
		flush(time.Time{})
	}
}
