package why

import (
	"context"
	"time"

	"github.com/gitwhy/git-why/internal/app/status"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Status says whether recording is live, and what is wrong.
type Status struct {
	// Recording reports whether git's hooks call git-why.
	Recording bool `json:"recording"`
	// Pending counts the decisions that wait for a commit; InForce includes them.
	Pending  int       `json:"pending"`
	InForce  int       `json:"in_force"`
	Problems []Problem `json:"problems"`
	// Notices tell of what comes about in the ordinary course and loses nothing, but can be mended.
	Notices []Problem     `json:"notices"`
	Agents  []AgentStatus `json:"agents"`
}

// Problem is something wrong, and the command that mends it.
type Problem struct {
	Problem string `json:"problem"`
	Fix     string `json:"fix"`
}

// AgentStatus says whether a coding agent is connected.
type AgentStatus struct {
	Name  string `json:"name"`
	SetUp bool   `json:"set_up"`
	// LastFired is when one of its hooks last ran, and nil if none has.
	LastFired *time.Time `json:"last_fired"`
}

// Status examines the set-up and the record. It changes nothing, and uses no network.
func (r *Repo) Status(ctx context.Context) (Status, error) {
	s, err := status.Run(ctx, &r.repo)
	return Status{
		Recording: s.Recording, Pending: s.Pending, InForce: s.InForce,
		Problems: lists.Map(s.Problems, publicProblem),
		Notices:  lists.Map(s.Notices, publicProblem),
		Agents:   lists.Map(s.Agents, func(a status.AgentStatus) AgentStatus { return AgentStatus(a) }),
	}, err
}

func publicProblem(p status.Problem) Problem { return Problem{Problem: p.Problem, Fix: p.Fix} }
