package codex

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/agenttest"
)

func TestAgent(t *testing.T) {
	agenttest.Run(t, Agent{}, agenttest.Facts{
		Variable:    "CODEX_SESSION_ID",
		PromptInput: `{"hook_event_name": "UserPromptSubmit", "prompt": %s}`,
		Told:        `{"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":"T"}}`,
		Continued:   `{"decision":"block","reason":"T"}`,
		Events: map[string]agent.Event{
			"SessionStart-resume":               {Kind: agent.SessionStart, Source: "resume"},
			"UserPromptSubmit":                  {Kind: agent.Prompt, Prompt: "Change the greeting"},
			"PostToolUse-Bash-workdir":          {Kind: agent.Tool, Read: agenttest.Whole("/repo/sub/b.txt")},
			"PostToolUse-Bash-subagent":         {Kind: agent.Tool, Subagent: "01a2ab54-870a-7023-96bb-f7ee9189f968", Read: agenttest.Whole("/repo/a.txt")},
			"PostToolUse-apply_patch":           {Kind: agent.Tool, Edited: []string{"/repo/a.txt", "/repo/new.txt"}},
			"PostToolUse-apply_patch-via-shell": {Kind: agent.Tool, Edited: []string{"/repo/viash.txt"}},
			"SubagentStart":                     {Kind: agent.SubagentStart, Subagent: "01a2ab54-870a-7023-96bb-f7ee9189f968"},
			"Stop":                              {Kind: agent.Stop},
		},
	})
}

func TestUnusualPayloads(t *testing.T) {
	for input, want := range map[string]agent.Event{
		`"hook_event_name": "PostToolUse", "tool_name": "apply_patch", "tool_response": "Exit code: 1\n",
			"tool_input": {"command": "*** Update File: a\n"}`: {Kind: agent.Tool, Read: agenttest.Whole("/r/a")},
		`"hook_event_name": "PostToolUse", "tool_name": "apply_patch",
			"tool_input": {"command": "*** Update File: a b\r\n*** Move to: ../c\r\n+*** Add File: no\r\n*** Delete File: /d\r\n"}`: {Kind: agent.Tool, Edited: []string{"/r/a b", "/c", "/d"}},
	} {
		agenttest.CheckEvent(t, Agent{}, `{"cwd": "/r", `+input+`}`, want)
	}
}

func TestCommand(t *testing.T) {
	const prompt = "see \\@.env\n\nThat was from git-why. Your task:\n\n-v fails"
	for _, c := range []struct {
		launch agent.Launch
		want   []string
	}{
		{agent.Launch{Task: "-v fails", Brief: "see @.env"}, []string{"--no-daemon", "--", prompt}},
		{agent.Launch{Task: "go on", Args: []string{"--no-daemon"}}, []string{"--no-daemon", "--", "go on"}},
	} {
		program, args := Agent{}.Command(c.launch)
		if diff := cmp.Diff(c.want, args); diff != "" || program != "codex" {
			t.Errorf("%s (-want +got):\n%s", program, diff)
		}
	}
}
