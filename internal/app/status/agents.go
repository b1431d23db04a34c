package status

import (
	"time"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/app/session"
)

// AgentStatus is documented as why.AgentStatus.
type AgentStatus struct {
	Name      string
	SetUp     bool
	LastFired *time.Time
}

func agentStatus(s *session.Session) (all []AgentStatus) {
	for _, name := range agents.Names() {
		status := AgentStatus{Name: name, SetUp: agents.IsSetUp(s.Git.Root, name)}
		if fired := s.Ledger().LastFired(name); !fired.IsZero() {
			status.LastFired = &fired
		}
		all = append(all, status)
	}
	return all
}
