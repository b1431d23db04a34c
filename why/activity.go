package why

import (
	"fmt"
	"time"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// AgentStatus says whether a coding agent is connected.
type AgentStatus struct {
	Name  string `json:"name"`
	SetUp bool   `json:"set_up"`
	// LastFired is when one of its hooks last ran, and nil if none has.
	LastFired *time.Time `json:"last_fired"`
}

func (r *Repo) ledger() ledger.Ledger { return ledger.Ledger(r.private("ledger")) }

func (s *session) agentStatus() (all []AgentStatus) {
	for _, name := range agents.Names() {
		status := AgentStatus{Name: name, SetUp: agents.IsSetUp(s.git.Root, name)}
		if fired := s.ledger().LastFired(name); !fired.IsZero() {
			status.LastFired = &fired
		}
		all = append(all, status)
	}
	return all
}

// noteRecorded spares the agents in this work tree their reminder.
func (s *session) noteRecorded() {
	_ = s.ledger().MarkRecorded(s.git.Root, s.now) // at worst an agent is reminded once
}

// noteQueued is [session.noteRecorded] for the decisions in the queue, which may
// come from a sandbox that could not write to the ledger. It reports whether
// there are any.
func (r *Repo) noteQueued() bool {
	items, _ := pending.NewQueue(r.git).List() // readers report the damaged ones
	for _, it := range items {
		if it.Created.After(r.ledger().LastRecorded(r.git.Root)) {
			_ = r.ledger().MarkRecorded(r.git.Root, it.Created)
		}
	}
	return len(items) > 0
}

// unexplainedEdit says which agent last edited a file, if one has.
func (s *session) unexplainedEdit(path string) (reason string) {
	var last time.Time
	for _, name := range agents.Names() {
		if edited := s.ledger().LastEdited(name, path); edited.After(last) {
			last, reason = edited, fmt.Sprintf("%s edited this file on %s and gave no reason", name, edited.Format(time.DateOnly))
		}
	}
	return reason
}

// promptDays is for how long the text of a prompt is kept.
func (s *session) promptDays() int {
	if !s.settings.Prompts {
		return 0
	}
	return s.settings.PromptDays
}
