package cursor

import (
	"testing"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/agenttest"
)

func TestAgent(t *testing.T) {
	agenttest.Run(t, Agent{}, agenttest.Facts{
		Variable:      "CURSOR_AGENT",
		PromptInput:   `{"hook_event_name": "beforeSubmitPrompt", "prompt": %s}`,
		PromptIsMuted: true,
		Told:          `{"additional_context":"T"}`,
		Continued:     `{"followup_message":"T"}`,
		Events: map[string]agent.Event{
			"start":        {Kind: agent.SessionStart},
			"prompt":       {Kind: agent.Prompt, Prompt: "Change the greeting", Muted: true},
			"read":         {Kind: agent.Tool, Relays: true, Read: agenttest.Part("/repo/a.txt", 5, 6)},
			"replace":      {Kind: agent.Tool, Relays: true, Edited: []string{"/repo/a.txt"}},
			"patch":        {Kind: agent.Tool, Relays: true, Edited: []string{"/repo/new.txt"}},
			"failed-shell": {Kind: agent.Tool, Relays: true, Read: agenttest.Whole("/repo/sub/a.txt"), Git: []string{"commit"}},
			"grep":         {Kind: agent.Tool, Relays: true},
			"compact":      {Kind: agent.Compaction},
			"stop":         {Kind: agent.Stop},
			"stop-again":   {Kind: agent.Stop, Continued: true},
			"stop-aborted": {Kind: agent.Stop, Continued: true},
			"end":          {Kind: agent.SessionEnd},
		},
	})
}

func TestPathsOfWindows(t *testing.T) {
	for path, want := range map[string]string{"/c:/work/a.go": "c:/work/a.go", "/c/work": "/c/work", "a": "a"} {
		if got := nativePath(path); got != want {
			t.Errorf("%q gives %q, want %q", path, got, want)
		}
	}
}
