package why

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/agent/ledger"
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
		next, stop := iter.Pull2(r.activity(ctx, request))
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
		for d, err := range r.Log(ctx, Filter{Paths: request.Paths, Since: request.Since, All: true}) {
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

func (r *Repo) activity(ctx context.Context, request TimelineRequest) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		sieve, err := in(ctx, r, func(s *session) (*activitySieve, error) { return s.activitySieve(request) })
		if err != nil {
			yield(Event{}, err)
			return
		}
		for e, err := range r.ledger().Events() {
			if err != nil {
				yield(Event{}, err)
				return
			}
			if e.Time.Before(request.Since) || sieve.passes(e) && !yield(sieve.present(e)) {
				return
			}
		}
	}
}

// activitySieve applies a request to the ledger's events, given newest first.
type activitySieve struct {
	paths []string
	// prompts is nil unless their text was asked for.
	prompts *ledger.Prompts
	// unexplained holds the sessions with an edit whose prompt is yet to come.
	unexplained map[string]bool
}

func (s *session) activitySieve(request TimelineRequest) (*activitySieve, error) {
	_ = s.ledger().ExpirePrompts(s.now, s.promptDays()) // reading needs no write access
	paths, err := s.paths(request.Paths)
	sieve := &activitySieve{paths: paths, unexplained: map[string]bool{}}
	if request.IncludePrompts {
		sieve.prompts = s.ledger().Prompts(s.now, s.promptDays())
	}
	return sieve, err
}

func (a *activitySieve) passes(e ledger.Event) bool {
	covers := func(path string) bool {
		return decision.File{Path: path}.Covers(e.Path) || isGlob(path) && gitx.MatchGlob(path, e.Path)
	}
	switch {
	case len(a.paths) == 0:
		return true
	case e.Type == ledger.Edited && slices.ContainsFunc(a.paths, covers):
		a.unexplained[e.Session] = true
		return true
	case e.Type == ledger.Prompted && a.unexplained[e.Session]:
		delete(a.unexplained, e.Session)
		return a.prompts != nil
	}
	return false
}

func (a *activitySieve) present(e ledger.Event) (event Event, err error) {
	event = Event{
		Type: e.Type, Time: e.Time, Agent: e.Agent, Session: e.Session,
		Subagent: e.Subagent, Model: e.Model, Source: e.Source, Path: e.Path,
	}
	if e.Type == ledger.Prompted && a.prompts != nil {
		event.Prompt, err = a.prompts.Text(e)
	}
	return event, err
}
