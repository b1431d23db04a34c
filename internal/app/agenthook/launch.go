package agenthook

import (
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
	b, err := brief.Run(ctx, r, brief.Request{})
	if err != nil {
		return Launch{}, err
	}
	program, args := launched.Command(agent.Launch{Task: request.Task, Brief: briefText(b), Args: request.Args})
	return Launch{Program: program, Args: args, Brief: b.Text}, nil
}
