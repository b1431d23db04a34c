package cursor

import (
	"cmp"

	"github.com/gitwhy/git-why/internal/agent"
)

// payload has what Cursor sends beyond the shared form.
type payload struct {
	agent.Payload[agent.Arguments[toolInput], struct{}]
	Version      string   `json:"cursor_version"`
	Conversation string   `json:"conversation_id"`
	Roots        []string `json:"workspace_roots"`
	// Status says how a turn has ended, and Loops how often hooks have prolonged it.
	Status string `json:"status"`
	Loops  int    `json:"loop_count"`
}

// toolInput has three names for the file, as Cursor's tools and versions differ.
type toolInput struct {
	File      string `json:"file_path"`
	Path      string `json:"path"`
	OtherFile string `json:"filePath"`
	Offset    int    `json:"offset"`
	Limit     int    `json:"limit"`
	Patch     string `json:"patch"`
	Command   string `json:"command"`
	Dir       string `json:"working_directory"`
}

// Sent implements [agent.Guest].
func (Agent) Sent(input []byte, _ func(string) string) bool {
	var p payload
	return agent.Decode(input, &p) == nil && p.Version != ""
}

// ParseEvent implements [agent.Agent].
func (Agent) ParseEvent(input []byte) (agent.Event, error) {
	var p payload
	if err := agent.Decode(input, &p); err != nil {
		return agent.Event{}, err
	}
	p.Session = cmp.Or(p.Conversation, p.Session)
	if p.Dir == "" && len(p.Roots) > 0 {
		p.Dir = p.Roots[0]
	}
	p.Dir = nativePath(p.Dir)
	e, err := p.Event(hooks.Kinds())
	switch e.Kind {
	case agent.Prompt:
		e.Muted = true
		e.ReadPrompt(p.Prompt)
	case agent.Tool:
		e.Relays = true
		readTool(&e, p.Tool, p.Input)
	case agent.Stop:
		e.Continued = p.Loops > 0 || p.Status == "aborted" || p.Status == "error"
	}
	return e, err
}

func readTool(e *agent.Event, tool string, arguments agent.Arguments[toolInput]) {
	in, succeeded := arguments.Named, e.Name != failure
	file := nativePath(cmp.Or(in.File, in.Path, in.OtherFile))
	switch tool {
	case "Shell":
		e.ReadShell(in.Command, nativePath(in.Dir))
	case "Read":
		if succeeded {
			e.AddRead(file, agent.LinesFrom(in.Offset, in.Limit))
		}
	case "Write", "StrReplace", "Delete", "ApplyPatch":
		e.AddEdited(succeeded, file)
		e.AddEdited(succeeded, agent.PatchedFiles(cmp.Or(in.Patch, arguments.Text))...)
	}
}

// nativePath turns "/c:/x", as Cursor may spell a path on Windows, into "c:/x".
func nativePath(path string) string {
	if len(path) > 3 && path[0] == '/' && path[2:4] == ":/" {
		return path[1:]
	}
	return path
}

// Tell implements [agent.Agent].
func (Agent) Tell(_ agent.Event, text string) []byte {
	return agent.KeyReply("additional_context", text)
}

// Continue has text come back as a prompt.
func (Agent) Continue(_ agent.Event, text string) []byte {
	return agent.KeyReply("followup_message", text)
}
