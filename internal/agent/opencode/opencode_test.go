package opencode

import (
	"testing"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/agenttest"
)

func TestAgent(t *testing.T) {
	agenttest.Run(t, Agent{}, agenttest.Facts{
		Variable:    "OPENCODE",
		PromptInput: `{"hook_event_name": "UserPromptSubmit", "prompt": %s}`,
		Told:        `{"additionalContext":"T"}`,
		Continued:   `{"additionalContext":"T"}`,
		Events: map[string]agent.Event{
			"start":         {Kind: agent.SessionStart, Source: "startup"},
			"prompt":        {Kind: agent.Prompt, Prompt: "Change the greeting"},
			"read-1":        {Kind: agent.Tool, Read: agenttest.Part("/repo/a.txt", 2, 4)},
			"write-2":       {Kind: agent.Tool, Edited: []string{"/repo/new.txt"}},
			"patch":         {Kind: agent.Tool, Edited: []string{"/repo/a.txt"}},
			"shell-2":       {Kind: agent.Tool, Read: agenttest.Whole("/repo/sub/a.txt")},
			"stop-subagent": {Kind: agent.Stop, Continued: true},
		},
	})
}

func TestItsTerminalIsAPersons(t *testing.T) {
	person := Agent{}.Detect(agenttest.Environment("OPENCODE", "OPENCODE_TERMINAL"))
	version2 := Agent{}.Detect(agenttest.Environment("OPENCODE_TERMINAL", "GIT_WHY_OPENCODE"))
	if person != agent.Absent || version2 == agent.Absent {
		t.Errorf("a person gives %v, and the shell of version 2 %v", person, version2)
	}
}
