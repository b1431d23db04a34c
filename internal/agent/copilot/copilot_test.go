package copilot

import (
	"testing"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/agenttest"
)

func TestAgent(t *testing.T) {
	agenttest.Run(t, Agent{}, agenttest.Facts{
		Variable:    "COPILOT_CLI",
		PromptInput: `{"hook_event_name": "UserPromptSubmit", "prompt": %s}`,
		Told:        `{"additionalContext":"T","hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":"T"}}`,
		Continued:   `{"decision":"block","reason":"T","hookSpecificOutput":{"hookEventName":"UserPromptSubmit","decision":"block","reason":"T"}}`,
		Events: map[string]agent.Event{
			"cli-start":          {Kind: agent.SessionStart, Source: "new"},
			"cli-prompt":         {Kind: agent.Prompt, Prompt: "Change the greeting"},
			"cli-view":           {Kind: agent.Tool, Read: agenttest.Part("/repo/a.txt", 3, 9)},
			"cli-create":         {Kind: agent.Tool, Edited: []string{"/repo/new.txt"}},
			"cli-patch":          {Kind: agent.Tool, Edited: []string{"/repo/a.txt"}},
			"cli-failed-edit":    {Kind: agent.Tool, Read: agenttest.Whole("/repo/a.txt")},
			"cli-shell":          {Kind: agent.Tool, Git: []string{"commit"}},
			"cli-subagent-start": {Kind: agent.SubagentStart, Subagent: "explore"},
			"cli-compact":        {Kind: agent.Compaction},
			"cli-stop":           {Kind: agent.Stop, Continued: true},
			"cli-end":            {Kind: agent.SessionEnd},
			"editor-prompt":      {Kind: agent.Prompt, Prompt: "Change the greeting", Muted: true},
			"editor-read":        {Kind: agent.Tool, Relays: true, Read: agenttest.Part("/repo/a.txt", 1, 40)},
			"editor-replace":     {Kind: agent.Tool, Relays: true, Edited: []string{"/repo/a.txt", "/repo/b.txt"}},
			"editor-terminal":    {Kind: agent.Tool, Relays: true, Read: agenttest.Whole("/repo/a.txt")},
		},
	})
}
