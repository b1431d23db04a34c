package status

import (
	"time"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/app/session"
)

// AgentStatus is documented as why.AgentStatus.
type AgentStatus struct {
	Name      string
	SetUp     bool
	LastFired *time.Time
}

func agentStatus(s *session.Session) (all []AgentStatus) {
	for _, a := range registry.All() {
		name := a.Profile().Name
		status := AgentStatus{Name: name, SetUp: a.IsSetUp(agent.Tree(s.Git.Root))}
		if fired := s.Ledger().LastFired(name); !fired.IsZero() {
			status.LastFired = &fired
		}
		all = append(all, status)
	}
	return all
}
