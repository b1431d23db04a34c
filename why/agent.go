package why

import (
	"context"

	"github.com/gitwhy/git-why/internal/app/agenthook"
)

// AgentHook does what git-why does in a hook of the coding agent "claude",
// "codex", "gemini", "copilot", "cursor" or "opencode". It takes what the agent
// sent, which also says where the repository is, and returns what to send back,
// if anything. Where no repository is concerned, it does nothing.
//
// The reply is good even if there is an error. The caller should let the agent
// go on whatever happens, and pass an error to [Repo.LogHookError].
func AgentHook(ctx context.Context, agent string, input []byte, options Options) (reply []byte, err error) {
	return agenthook.Run(ctx, agent, input, options.internal())
}

// LaunchRequest asks for a coding agent to work on a task.
type LaunchRequest struct {
	// Agent is one of the names that [AgentHook] takes.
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
	result, err := agenthook.PrepareLaunch(ctx, &r.repo, agenthook.LaunchRequest(request))
	return Launch(result), err
}
