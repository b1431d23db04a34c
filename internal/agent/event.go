package agent

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/fence"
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
	// Compaction comes before the model forgets, where no start of a session follows that.
	Compaction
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
	// Source says how a session starts: startup or new, resume, clear or compact.
	Source string
	Model  string
	Prompt string
	// Read and Edited are the files that a tool or a prompt names. They need not exist.
	Read   []Reading
	Edited []string
	// Git lists the git commands that a shell command runs, such as "commit".
	Git []string
	// Continued marks the end of a turn that must not be prolonged, as when a hook has just done so.
	Continued bool
	// Muted means that no reply to this event reaches a model.
	Muted bool
	// Relays marks any tool of an agent whose prompts are muted: its result carries their answers.
	Relays bool
}

// ReadPrompt keeps what the user wrote, without what git-why put before it. A
// [Reminder] that comes back as a prompt is ignored.
func (e *Event) ReadPrompt(prompt string) {
	if strings.HasPrefix(prompt, reminderOpening) {
		e.Kind = Ignored
		return
	}
	if _, task, launched := strings.Cut(prompt, taskHeading); launched {
		prompt = task
	}
	e.Prompt = fence.Strip(prompt)
	for word := range strings.FieldsSeq(e.Prompt) {
		// A file that is mentioned in this way is read with no tool.
		if path, ok := strings.CutPrefix(word, "@"); ok {
			path, anchor, _ := strings.Cut(strings.TrimRight(path, ".,;:!?)"), "#")
			e.AddRead(path, anchoredLines(anchor))
		}
	}
}

// ReadShell adds what a shell command does when it runs in dir, which may be relative.
func (e *Event) ReadShell(command, dir string) { e.readScript(command, resolve(e.Dir, dir)) }

// AddRead adds a file that was read.
func (e *Event) AddRead(path string, lines Lines) { e.addReads(appendPath(nil, e.Dir, path), lines) }

func (e *Event) addReads(paths []string, lines Lines) {
	for _, path := range paths[:min(len(paths), maxPaths-len(e.Read))] {
		e.Read = append(e.Read, Reading{path, lines})
	}
}

// AddReadMatches adds the files that patterns match.
func (e *Event) AddReadMatches(patterns []string) {
	e.addReads(appendAll(nil, e.Dir, patterns), Lines{})
}

// AddEdited counts an edit that failed as a read, since the agent is about to try again.
func (e *Event) AddEdited(succeeded bool, paths ...string) {
	for _, path := range paths {
		if succeeded {
			e.Edited = appendPath(e.Edited, e.Dir, path)
		} else {
			e.AddRead(path, Lines{})
		}
	}
}

// Paths lists the files that were edited, and then those that were read.
func (e *Event) Paths() []string {
	return slices.Concat(e.Edited, lists.Map(e.Read, func(r Reading) string { return r.Path }))
}

// IgnoreIfEmpty is for the call of a tool, which matters only by its files and git commands.
func (e *Event) IgnoreIfEmpty() {
	if len(e.Read)+len(e.Edited)+len(e.Git) == 0 && !e.Relays {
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
	switch {
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	case strings.HasPrefix(filepath.ToSlash(path), "/"):
		return withDrive(filepath.VolumeName(dir), path)
	}
	return filepath.Join(dir, path)
}

// withDrive completes a path on Windows that begins with a slash. Git Bash spells
// C:\work as /c/work.
func withDrive(current, path string) string {
	drive, below, _ := strings.Cut(path[1:], "/")
	if current != "" && len(drive) == 1 {
		return filepath.Clean(drive + ":/" + below)
	}
	return filepath.Clean(current + path)
}
