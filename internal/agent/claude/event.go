package claude

import "github.com/gitwhy/git-why/internal/agent"

type toolInput struct {
	File     string `json:"file_path"`
	Notebook string `json:"notebook_path"`
	Command  string `json:"command"`
}

// ParseEvent needs no tool's response, since a failure has an event of its own.
func (Agent) ParseEvent(input []byte) (agent.Event, error) {
	var p agent.Payload[toolInput, struct{}]
	e, err := p.Parse(input, hooks.Kinds())
	switch e.Kind {
	case agent.Prompt:
		e.ReadPrompt(p.Prompt)
	case agent.Tool:
		readTool(&e, p.Tool, p.Input)
	}
	return e, err
}

func readTool(e *agent.Event, tool string, input toolInput) {
	switch tool {
	case "Bash":
		e.ReadShell(input.Command, ".")
	case "Read":
		e.AddRead(input.File)
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		e.AddEdited(true, input.File, input.Notebook)
	}
	e.IgnoreIfEmpty()
}

// Tell implements [agent.Agent].
func (Agent) Tell(e agent.Event, text string) []byte { return agent.ContextReply(e, text) }

// Continue passes text as context, because blocking would show the user an error.
func (Agent) Continue(e agent.Event, text string) []byte { return agent.ContextReply(e, text) }
