package opencode

import (
	"cmp"

	"github.com/gitwhy/git-why/internal/agent"
)

// kinds has the names that plugin.ts gives the events.
var kinds = map[string]agent.Kind{
	"SessionStart":     agent.SessionStart,
	"UserPromptSubmit": agent.Prompt,
	"PostToolUse":      agent.Tool,
	"Stop":             agent.Stop,
}

type toolInput struct {
	// Version 1 says filePath, and version 2 path.
	File    string `json:"filePath"`
	Path    string `json:"path"`
	Offset  int    `json:"offset"`
	Limit   int    `json:"limit"`
	Patch   string `json:"patchText"`
	Command string `json:"command"`
	Dir     string `json:"workdir"`
}

// ParseEvent implements [agent.Agent].
func (Agent) ParseEvent(input []byte) (agent.Event, error) {
	var p agent.Payload[toolInput, struct{}]
	return p.Parse(input, kinds, func(e *agent.Event) { readTool(e, p.Tool, p.Input) })
}

func readTool(e *agent.Event, tool string, in toolInput) {
	file := cmp.Or(in.File, in.Path)
	switch tool {
	case "bash", "shell":
		e.ReadShell(in.Command, in.Dir)
	case "read":
		e.AddRead(file, agent.LinesFrom(in.Offset, in.Limit))
	case "edit", "multiedit", "write":
		e.AddEdited(true, file)
	case "patch", "apply_patch":
		e.AddEdited(true, agent.PatchedFiles(in.Patch)...)
	}
	e.IgnoreIfEmpty()
}

// Tell implements [agent.Agent].
func (Agent) Tell(_ agent.Event, text string) []byte { return agent.Reply{Context: text}.Encode() }

// Continue implements [agent.Agent].
func (a Agent) Continue(e agent.Event, text string) []byte { return a.Tell(e, text) }
