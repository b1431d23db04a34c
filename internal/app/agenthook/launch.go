package agenthook

import (
	"cmp"
	"context"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/app/brief"
	"github.com/gitwhy/git-why/internal/app/session"
)

// LaunchRequest is documented as why.LaunchRequest.
type LaunchRequest struct {
	Agent, Task string
	Args        []string
}

// Launch is documented as why.Launch.
type Launch struct {
	Program string
	Args    []string
	Brief   string
}

// PrepareLaunch returns the command line that hands the task and the brief to an
// agent. It starts nothing, and adds no argument that widens what the agent may do.
func PrepareLaunch(ctx context.Context, r *session.Repo, request LaunchRequest) (Launch, error) {
	launched, err := registry.Find(request.Agent)
	if err != nil {
		return Launch{}, err
	}
	text, err := session.With(ctx, r, func(s *session.Session) (string, error) {
		return brief.Opening(ctx, s, brief.OpeningBudget, false)
	})
	if err != nil {
		return Launch{}, err
	}
	program, args := launched.Command(agent.Launch{Task: request.Task, Brief: text, Args: request.Args})
	return Launch{Program: program, Args: args, Brief: cmp.Or(text, brief.Empty())}, nil
}
