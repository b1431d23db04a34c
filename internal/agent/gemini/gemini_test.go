package gemini

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/agenttest"
)

func TestAgent(t *testing.T) {
	agenttest.Run(t, Agent{}, agenttest.Facts{
		Variable:    "GEMINI_CLI",
		PromptInput: `{"hook_event_name": "BeforeAgent", "prompt": %s}`,
		Told:        `{"hookSpecificOutput":{"hookEventName":"BeforeAgent","additionalContext":"T"}}`,
		Continued:   `{"decision":"block","reason":"T"}`,
		Events: map[string]agent.Event{
			"SessionStart-startup":        {Kind: agent.SessionStart, Source: "startup"},
			"SessionStart-clear":          {Kind: agent.SessionStart, Source: "clear", Muted: true},
			"BeforeAgent":                 {Kind: agent.Prompt, Prompt: "Change the greeting"},
			"BeforeTool-invoke_agent":     {Kind: agent.SubagentStart, Muted: true},
			"AfterTool-read_file":         {Kind: agent.Tool, Read: agenttest.Whole("/repo/a.txt")},
			"AfterTool-replace":           {Kind: agent.Tool, Edited: []string{"/repo/a.txt"}},
			"AfterTool-write_file":        {Kind: agent.Tool, Edited: []string{"/repo/new.txt"}},
			"AfterTool-run_shell_command": {Kind: agent.Tool, Git: []string{"why"}},
			"AfterTool-invoke_agent":      {Kind: agent.SubagentEnd},
			"AfterAgent-active":           {Kind: agent.Stop, Continued: true},
			"SessionEnd":                  {Kind: agent.SessionEnd},
		},
	})
}

func TestUnusualPayloads(t *testing.T) {
	for input, want := range map[string]agent.Event{
		`"hook_event_name": "BeforeTool", "tool_name": "replace"`: {},
		`"hook_event_name": "AfterTool", "tool_name": "replace", "tool_input": {"file_path": "a"},
			"tool_response": {"error": {"message": "no match"}}`: {Kind: agent.Tool, Read: agenttest.Whole("/r/a")},
		`"hook_event_name": "AfterTool", "tool_name": "run_shell_command",
			"tool_input": {"command": "cat a", "dir_path": "sub"}`: {Kind: agent.Tool, Read: agenttest.Whole("/r/sub/a")},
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
		{agent.Launch{Task: "-v fails", Brief: "see @.env", Args: []string{"-m", "m"}}, []string{"-m", "m", "--prompt-interactive=" + prompt}},
	} {
		program, args := Agent{}.Command(c.launch)
		if diff := cmp.Diff(c.want, args); diff != "" || program != "gemini" {
			t.Errorf("%s (-want +got):\n%s", program, diff)
		}
	}
}
