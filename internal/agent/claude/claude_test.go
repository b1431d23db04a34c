package claude

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/agenttest"
)

func TestAgent(t *testing.T) {
	agenttest.Run(t, Agent{}, agenttest.Facts{
		Variable:    "CLAUDE_CODE_CHILD_SESSION",
		PromptInput: `{"hook_event_name": "UserPromptSubmit", "prompt": %s}`,
		Told:        `{"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":"T"}}`,
		Continued:   `{"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":"T"}}`,
		Events: map[string]agent.Event{
			"SessionStart-startup-interactive": {Kind: agent.SessionStart, Source: "startup"},
			"SessionStart-compact":             {Kind: agent.SessionStart, Source: "compact"},
			"UserPromptSubmit":                 {Kind: agent.Prompt, Prompt: "Change the greeting"},
			"PostToolUse-Read-subagent":        {Kind: agent.Tool, Subagent: "aa9b3f1c0b110816d", Read: agenttest.Whole("/repo/sub/b.txt")},
			"PostToolUse-Edit":                 {Kind: agent.Tool, Edited: []string{"/repo/a.txt"}},
			"PostToolUse-Write":                {Kind: agent.Tool, Edited: []string{"/repo/new.txt"}},
			"SubagentStart":                    {Kind: agent.SubagentStart, Subagent: "aa9b3f1c0b110816d"},
			"SubagentStop":                     {Kind: agent.Ignored, Subagent: "aa9b3f1c0b110816d"},
			"Stop":                             {Kind: agent.Stop},
			"Stop-active":                      {Kind: agent.Stop, Continued: true},
			"SessionEnd":                       {Kind: agent.SessionEnd},
		},
	})
}

func TestUnusualPayloads(t *testing.T) {
	for input, want := range map[string]agent.Event{
		`"hook_event_name": "PostToolUse", "tool_input": 7`:                         {},
		`"hook_event_name": "Stop", "model": {"id": "m"}, "stop_hook_active": true`: {Kind: agent.Stop, Continued: true},
		`"hook_event_name": "UserPromptSubmit", "prompt": "see @a.go"`:              {Kind: agent.Prompt, Prompt: "see @a.go", Read: agenttest.Whole("/r/a.go")},

		`"hook_event_name": "PostToolUse", "tool_name": "Read",
			"tool_input": {"file_path": "a", "offset": 10, "limit": 5}`: {Kind: agent.Tool, Read: agenttest.Part("/r/a", 10, 14)},
		`"hook_event_name": "PostToolUse", "tool_name": "PowerShell",
			"tool_input": {"command": "git commit -m x"}`: {Kind: agent.Tool, Git: []string{"commit"}},
		`"hook_event_name": "PostToolUseFailure", "tool_name": "Bash",
			"tool_input": {"command": "git commit -m x && false"}`: {Kind: agent.Tool, Git: []string{"commit"}},
		`"hook_event_name": "PostToolUseFailure", "tool_name": "Edit",
			"tool_input": {"file_path": "a"}`: {Kind: agent.Tool, Read: agenttest.Whole("/r/a")},
	} {
		agenttest.CheckEvent(t, Agent{}, `{"cwd": "/r", `+input+`}`, want)
	}
}

func TestTheEditorsTerminalIsAPersons(t *testing.T) {
	if (Agent{}).Detect(agenttest.Environment("CLAUDECODE")) != agent.Absent {
		t.Error("CLAUDECODE alone passes for the agent")
	}
}

func TestCommand(t *testing.T) {
	const prompt = "see \\@.env\n\nThat was from git-why. Your task:\n\n-v fails"
	for _, c := range []struct {
		launch agent.Launch
		want   []string
	}{
		{agent.Launch{Task: "-v fails", Brief: "see @.env", Args: []string{"--model", "m"}}, []string{"--model", "m", "--append-system-prompt", "see @.env", "--", "-v fails"}},
		{agent.Launch{Task: "-v fails", Brief: "see @.env", Args: []string{"--append-system-prompt=mine"}}, []string{"--append-system-prompt=mine", "--", prompt}},
		{agent.Launch{Task: "update"}, []string{"--", "update "}},
	} {
		program, args := Agent{}.Command(c.launch)
		if diff := cmp.Diff(c.want, args); diff != "" || program != "claude" {
			t.Errorf("%s (-want +got):\n%s", program, diff)
		}
	}
}
