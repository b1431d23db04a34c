package gemini

import (
	"strings"

	"github.com/gitwhy/git-why/internal/agent"
)

type toolInput struct {
	File    string   `json:"file_path"`
	Include []string `json:"include"`
	Command string   `json:"command"`
	Dir     string   `json:"dir_path"`
	First   int      `json:"start_line"`
	Last    int      `json:"end_line"`
}

type toolResponse struct {
	Error any `json:"error"`
}

// ParseEvent implements [agent.Agent].
func (Agent) ParseEvent(input []byte) (agent.Event, error) {
	var p agent.Payload[toolInput, toolResponse]
	if err := agent.Decode(input, &p); err != nil {
		return agent.Event{}, err
	}
	e, err := p.Event(hooks.Kinds())
	switch e.Kind {
	case agent.SessionStart:
		e.Muted = e.Source == "clear"
	case agent.SubagentStart:
		e.Muted = p.Tool == dispatch
		if p.Tool != dispatch {
			e.Kind = agent.Ignored
		}
	case agent.Prompt:
		e.ReadPrompt(withoutHookContext(p.Prompt))
	case agent.Tool:
		readTool(&e, p.Tool, p.Input, p.Response)
	}
	return e, err
}

// withoutHookContext drops what hooks said, which is passed off as part of the prompt.
func withoutHookContext(prompt string) string {
	for strings.HasPrefix(prompt, "<hook_context>") {
		_, rest, _ := strings.Cut(prompt, "</hook_context>")
		prompt = strings.TrimLeft(rest, "\r\n")
	}
	return prompt
}

func readTool(e *agent.Event, tool string, input toolInput, response toolResponse) {
	switch tool {
	case dispatch:
		e.Kind = agent.SubagentEnd
		return
	case "run_shell_command":
		e.ReadShell(input.Command, input.Dir)
	case "read_file":
		e.AddRead(input.File, agent.Lines{First: input.First, Last: input.Last})
	case "read_many_files":
		e.AddReadMatches(input.Include)
	case "replace", "write_file":
		_, failed := response.Error.(map[string]any)
		e.AddEdited(!failed, input.File)
	}
	e.IgnoreIfEmpty()
}

// Tell implements [agent.Agent].
func (Agent) Tell(e agent.Event, text string) []byte { return agent.ContextReply(e, text) }

// Continue implements [agent.Agent].
func (Agent) Continue(_ agent.Event, text string) []byte { return agent.BlockReply(text) }
