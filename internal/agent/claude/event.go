package claude

import "github.com/gitwhy/git-why/internal/agent"

type toolInput struct {
	File     string `json:"file_path"`
	Notebook string `json:"notebook_path"`
	Command  string `json:"command"`
	Offset   int    `json:"offset"`
	Limit    int    `json:"limit"`
}

// ParseEvent needs no tool's response, since a failure has an event of its own.
func (Agent) ParseEvent(input []byte) (agent.Event, error) {
	var p agent.Payload[toolInput, struct{}]
	return p.Parse(input, hooks.Kinds(), func(e *agent.Event) { readTool(e, p.Tool, p.Input) })
}

func readTool(e *agent.Event, tool string, input toolInput) {
	succeeded := e.Name != failure
	switch tool {
	case "Bash": // a command that failed has still done its first steps
		e.ReadShell(input.Command, ".")
	case "PowerShell":
		e.ReadPowerShell(input.Command, ".")
	case "Read":
		if succeeded {
			e.AddRead(input.File, agent.LinesFrom(input.Offset, input.Limit))
		}
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		e.AddEdited(succeeded, input.File, input.Notebook)
	}
	e.IgnoreIfEmpty()
}

// Tell implements [agent.Agent].
func (Agent) Tell(e agent.Event, text string) []byte { return agent.ContextReply(e, text) }

// Continue passes text as context, because blocking would show the user an error.
func (Agent) Continue(e agent.Event, text string) []byte { return agent.ContextReply(e, text) }
