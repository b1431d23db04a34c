package agents

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// Kind is what happened in an agent, whatever the agent calls it.
type Kind int

// The kinds of event.
const (
	Ignored Kind = iota
	SessionStart
	SubagentStart
	SubagentEnd
	Prompt
	Tool
	Stop
	SessionEnd
)

// Event is what an agent tells a hook.
type Event struct {
	Kind           Kind
	Agent, Session string
	// Subagent names the subagent that acts, where the agent tells.
	Subagent string
	// Dir is the agent's current folder, and may be empty.
	Dir string
	// Source says how a session starts: startup, resume, clear or compact.
	Source string
	Model  string
	Prompt string
	// Read and Edited are the paths that a tool or a prompt names. They need not exist.
	Read, Edited []string
	// Git lists the git commands that a shell command runs, such as "commit".
	Git []string
	// Continued marks the end of a turn that a hook has prolonged.
	Continued bool
	// Muted means that no reply to this event reaches a model.
	Muted bool

	name string
}

// payload is the union of what the agents send.
type payload struct {
	Name      string    `json:"hook_event_name"`
	Session   string    `json:"session_id"`
	Subagent  string    `json:"agent_id"`
	Dir       string    `json:"cwd"`
	Source    string    `json:"source"`
	Model     string    `json:"model"`
	Prompt    string    `json:"prompt"`
	Continued bool      `json:"stop_hook_active"`
	Tool      string    `json:"tool_name"`
	Input     toolInput `json:"tool_input"`
	Outcome   outcome   `json:"tool_response"`
}

// ParseEvent reads the input of agent's hook. An event or a tool that it does
// not know is [Ignored], and so is a field of an unexpected type.
func ParseEvent(agent string, input []byte) (Event, error) {
	var p payload
	err := json.Unmarshal(bytes.TrimPrefix(input, []byte("\ufeff")), &p)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !mistyped {
		return Event{}, fmt.Errorf("the hook's input is not JSON: %w", err)
	}
	if p.Name == "" {
		return Event{}, errors.New(`the hook's input has no "hook_event_name"`)
	}
	e := Event{
		Agent: agent, Session: p.Session, Subagent: p.Subagent, Dir: p.Dir,
		Source: p.Source, Model: p.Model, Continued: p.Continued, name: p.Name,
	}
	e.classify(p)
	return e, nil
}

func (e *Event) classify(p payload) {
	switch p.Name {
	case "SessionStart":
		e.Kind, e.Muted = SessionStart, e.Agent == Gemini && p.Source == "clear"
	case "SubagentStart":
		e.Kind = SubagentStart
	case "BeforeTool":
		if p.Tool == geminiDispatch {
			e.Kind, e.Muted = SubagentStart, true
		}
	case "UserPromptSubmit", "BeforeAgent":
		e.readPrompt(p.Prompt)
	case "PostToolUse", "AfterTool":
		e.readTool(p)
	case "Stop", "AfterAgent":
		e.Kind = Stop
	case "SessionEnd":
		e.Kind = SessionEnd
	}
}

// readPrompt keeps what the user wrote, without the brief that [Arguments] put
// before it. Gemini passes off what hooks said as part of the prompt, and a
// reminder as a prompt of its own.
func (e *Event) readPrompt(prompt string) {
	for strings.HasPrefix(prompt, "<hook_context>") {
		_, rest, _ := strings.Cut(prompt, "</hook_context>")
		prompt = strings.TrimLeft(rest, "\r\n")
	}
	if strings.HasPrefix(prompt, reminderOpening) {
		return
	}
	if _, task, launched := strings.Cut(prompt, taskHeading); launched {
		prompt = task
	}
	e.Kind, e.Prompt = Prompt, prompt
	for word := range strings.FieldsSeq(prompt) {
		// A file that is mentioned in this way is read with no tool.
		if path, ok := strings.CutPrefix(word, "@"); ok {
			path, _, _ = strings.Cut(path, "#")
			e.Read = appendPath(e.Read, e.Dir, strings.TrimRight(path, ".,;:!?)"))
		}
	}
}

// maxPaths bounds the work that one event can cause.
const maxPaths = 200

func appendPath(paths []string, dir, path string) []string {
	if path == "" || len(paths) == maxPaths {
		return paths
	}
	return append(paths, resolve(dir, path))
}

func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
