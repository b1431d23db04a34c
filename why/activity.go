package why

import (
	"fmt"
	"time"

	"github.com/gitwhy/git-why/internal/agents"
	"github.com/gitwhy/git-why/internal/ledger"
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

// unexplainedEdit says which agent has edited a file, if one has.
func (s *session) unexplainedEdit(path string) string {
	for _, name := range agents.Names() {
		if edited := s.ledger().LastEdited(name, path); !edited.IsZero() {
			return fmt.Sprintf("%s edited this file on %s and gave no reason", name, edited.Format(time.DateOnly))
		}
	}
	return ""
}
