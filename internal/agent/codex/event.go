package codex

import (
	"strings"

	"github.com/gitwhy/git-why/internal/agent"
)

type toolInput struct {
	// Command is a shell command or a patch.
	Command string `json:"command"`
}

// ParseEvent implements [agent.Agent].
func (Agent) ParseEvent(input []byte) (agent.Event, error) {
	var p agent.Payload[toolInput, string]
	return p.Parse(input, hooks.Kinds(), func(e *agent.Event) { readTool(e, p.Tool, p.Input.Command, p.Response) })
}

func readTool(e *agent.Event, tool, command, response string) {
	switch tool {
	case "Bash":
		e.ReadShell(command, ".")
	case "apply_patch":
		status, stated := strings.CutPrefix(response, "Exit code: ")
		e.AddEdited(!stated || strings.HasPrefix(status, "0"), agent.PatchedFiles(command)...)
	}
	e.IgnoreIfEmpty()
}

// Tell implements [agent.Agent].
func (Agent) Tell(e agent.Event, text string) []byte { return agent.ContextReply(e, text) }

// Continue implements [agent.Agent].
func (Agent) Continue(_ agent.Event, text string) []byte { return agent.BlockReply(text) }
