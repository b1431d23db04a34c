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

// Request selects events. Its zero value selects all, without the text of prompts.
type Request struct {
	// Paths are files, folders or patterns. They select decisions and edits
	// and, with IncludePrompts, the prompts that led to those edits.
	Paths []string
	// Since leaves out what happened earlier.
	Since          time.Time
	IncludePrompts bool
}

// Event is a decision being recorded, or something that an agent did in this
// clone. What does not apply to its type is empty.
type Event struct {
	// Type is "decision", "session_start", "session_end", "subagent_start",
	// "prompt", "edit" or "reminder". More may be added.
	Type     string
	Time     time.Time
	Agent    string
	Session  string
	Subagent string
	Model    string
	// Source says how a session started: "startup", "resume", "clear" or "compact".
	Source string
	// Path is the file that was edited.
	Path string
	// Prompt is what the user wrote, if that was asked for and is still kept.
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
