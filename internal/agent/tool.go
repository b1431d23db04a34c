package agents

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// geminiDispatch is the tool by which Gemini runs a subagent. Its calls are
// the only sign of one.
const geminiDispatch = "invoke_agent"

type toolInput struct {
	File     string   `json:"file_path"`
	Notebook string   `json:"notebook_path"`
	Include  []string `json:"include"`
	Command  string   `json:"command"`
	Dir      string   `json:"dir_path"`
}

// outcome is what matters of a tool's response, which can be of any type.
type outcome struct{ failed bool }

// UnmarshalJSON knows how Codex reports a failed patch and Gemini a failed
// tool. Claude Code has another event for failures.
func (o *outcome) UnmarshalJSON(data []byte) error {
	if status, ok := bytes.CutPrefix(data, []byte(`"Exit code: `)); ok {
		o.failed = !bytes.HasPrefix(status, []byte("0"))
		return nil
	}
	var response struct {
		Error *struct{} `json:"error"`
	}
	o.failed = data[0] == '{' && json.Unmarshal(data, &response) == nil && response.Error != nil
	return nil
}

func (e *Event) readTool(p payload) {
	switch p.Tool {
	case geminiDispatch:
		e.Kind = SubagentEnd
		return
	case "Bash", "run_shell_command":
		e.readScript(p.Input.Command, resolve(e.Dir, p.Input.Dir))
	case "Read", "read_file":
		e.Read = appendPath(nil, e.Dir, p.Input.File)
	case "read_many_files":
		for _, pattern := range p.Input.Include {
			e.Read = appendMatches(e.Read, e.Dir, pattern)
		}
	case "Edit", "MultiEdit", "Write", "NotebookEdit", "replace", "write_file":
		e.edit(p.Outcome, p.Input.File, p.Input.Notebook)
	case "apply_patch":
		e.edit(p.Outcome, patchedFiles(p.Input.Command)...)
	}
	if len(e.Read)+len(e.Edited)+len(e.Git) > 0 {
		e.Kind = Tool
	}
}

// edit counts a failed edit as a read, since the agent is about to try again.
func (e *Event) edit(o outcome, paths ...string) {
	for _, path := range paths {
		if o.failed {
			e.Read = appendPath(e.Read, e.Dir, path)
		} else {
			e.Edited = appendPath(e.Edited, e.Dir, path)
		}
	}
}

// patchedFiles lists the files that one of Codex's patches names.
func patchedFiles(patch string) (paths []string) {
	for line := range strings.Lines(patch) {
		header, path, _ := strings.Cut(line, ": ")
		if slices.Contains([]string{"*** Add File", "*** Update File", "*** Delete File", "*** Move to"}, header) {
			paths = append(paths, strings.TrimSpace(path))
		}
	}
	return paths
}
