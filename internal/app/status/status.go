// Package status says whether recording is live, and what is wrong.
package status

import (
	"context"
	"errors"
	"slices"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Status is documented as why.Status.
type Status struct {
	Recording bool
	Pending   int
	InForce   int
	Problems  []Problem
	Notices   []Problem
	Agents    []AgentStatus
}

// Problem is documented as why.Problem.
type Problem struct {
	Problem string
	Fix     string
	// harmless is set for what comes about in the ordinary course, and loses nothing.
	harmless bool
}

// cacheLayout must rise with any change to how problems are cached, or to which there are.
const cacheLayout = 2

func (p *Problem) describe(c *cache.Codec) {
	c.Text(&p.Problem, &p.Fix)
	c.Flag(&p.harmless)
}

func problem(text, fix string) Problem { return Problem{Problem: text, Fix: fix} }

// mostOfAKind bounds how many problems of one kind are listed.
const mostOfAKind = 5

// Run examines the set-up and the record. It changes nothing, and uses no network.
func Run(ctx context.Context, r *session.Repo) (Status, error) {
	quiet := *r
	quiet.Options.Warn = nil // what others warn of is listed as a problem
	return snapshot.With(ctx, &quiet, snapshot.Options{}, func(s *snapshot.Snapshot) (Status, error) { return examine(ctx, s) })
}

func examine(ctx context.Context, s *snapshot.Snapshot) (Status, error) {
	status := Status{InForce: s.Index.InForce(s.Now), Agents: lists.NonNil(agentStatus(s.Session))}
	for _, it := range s.Queued {
		if it.IsNewDecision() {
			status.Pending++
		}
	}
	status.Recording, status.Problems = setupProblems(ctx, s.Session)
	lost, held, lostErr := lostProblems(ctx, s)
	sharing, sharingErr := sharingProblems(ctx, s, held)
	queued, queueErr := queueProblems(ctx, s)
	problems := slices.Concat(status.Problems, lockProblems(s.Session), hookProblems(s.Session), journalProblems(s.Session), queued, lost, sharing, recordProblems(ctx, s))
	status.Problems = lists.NonNil(lists.Filter(problems, func(p Problem) bool { return !p.harmless }))
	status.Notices = lists.NonNil(lists.Filter(problems, func(p Problem) bool { return p.harmless }))
	return status, errors.Join(sharingErr, queueErr, lostErr)
}
