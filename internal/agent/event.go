package agent

import (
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
	Kind Kind
	// Name is the agent's own word for it.
	Name    string
	Session string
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
}

// ReadPrompt keeps what the user wrote, without the brief of [Launch.Prompt]. A
// [Reminder] that comes back as a prompt is ignored.
func (e *Event) ReadPrompt(prompt string) {
	if strings.HasPrefix(prompt, reminderOpening) {
		e.Kind = Ignored
		return
	}
	if _, task, launched := strings.Cut(prompt, taskHeading); launched {
		prompt = task
	}
	e.Prompt = prompt
	for word := range strings.FieldsSeq(prompt) {
		// A file that is mentioned in this way is read with no tool.
		if path, ok := strings.CutPrefix(word, "@"); ok {
			path, _, _ = strings.Cut(path, "#")
			e.AddRead(strings.TrimRight(path, ".,;:!?)"))
		}
	}
}

// ReadShell adds what a shell command does when it runs in dir, which may be relative.
func (e *Event) ReadShell(command, dir string) { e.readScript(command, resolve(e.Dir, dir)) }

// AddRead adds a file that was read.
func (e *Event) AddRead(path string) { e.Read = appendPath(e.Read, e.Dir, path) }

// AddReadMatches adds the files that patterns match.
func (e *Event) AddReadMatches(patterns []string) { e.Read = appendAll(e.Read, e.Dir, patterns) }

// AddEdited counts an edit that failed as a read, since the agent is about to try again.
func (e *Event) AddEdited(succeeded bool, paths ...string) {
	for _, path := range paths {
		if succeeded {
			e.Edited = appendPath(e.Edited, e.Dir, path)
		} else {
			e.AddRead(path)
		}
	}
}

// IgnoreIfEmpty is for the call of a tool, which matters only by its files and git commands.
func (e *Event) IgnoreIfEmpty() {
	if len(e.Read)+len(e.Edited)+len(e.Git) == 0 {
		e.Kind = Ignored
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
