package why

import (
	"context"

	"github.com/gitwhy/git-why/internal/agent"
)

// LaunchRequest asks for a coding agent to work on a task.
type LaunchRequest struct {
	// Agent is "claude", "codex" or "gemini".
	Agent, Task string
	// Args are further arguments for the agent's program.
	Args []string
}

// Launch is a command line that starts an agent's own program, interactively.
type Launch struct {
	Program string
	Args    []string
	// Brief is the text that Args attach, unless no decision is in force.
	Brief string
}

// Launch returns the command line that hands the task and the brief to an
// agent. It starts nothing, and adds no argument that widens what the agent may do.
func (r *Repo) Launch(ctx context.Context, request LaunchRequest) (Launch, error) {
	if err := checkAgent(request.Agent); err != nil {
		return Launch{}, err
	}
	brief, err := r.Brief(ctx, BriefRequest{})
	if err != nil {
		return Launch{}, err
	}
	args := agents.Arguments(request.Agent, request.Task, brief.news(), request.Args)
	return Launch{Program: request.Agent, Args: args, Brief: brief.Text}, nil
}
