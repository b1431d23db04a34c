package why

import (
	"context"
	"iter"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/timeline"
)

// TimelineRequest selects events. Its zero value selects all, without the text of prompts.
type TimelineRequest struct {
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
	Type     string    `json:"type"`
	Time     time.Time `json:"time"`
	Agent    string    `json:"agent"`
	Session  string    `json:"session,omitempty"`
	Subagent string    `json:"subagent,omitempty"`
	Model    string    `json:"model,omitempty"`
	// Source says how a session started: "startup", "resume", "clear" or "compact".
	Source string `json:"source,omitempty"`
	// Path is the file that was edited.
	Path string `json:"path,omitempty"`
	// Prompt is what the user wrote, if that was asked for and is still kept.
	Prompt   string             `json:"prompt,omitempty"`
	Decision *decision.Decision `json:"decision,omitempty"`
}

// Timeline yields decisions, in force or not, and the activity of agents, newest
// first. An error ends it.
func (r *Repo) Timeline(ctx context.Context, request TimelineRequest) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		for event, err := range timeline.Run(ctx, &r.repo, timeline.Request(request)) {
			if !yield(Event(event), err) {
				return
			}
		}
	}
}
