package registry

import (
	"strings"
	"testing"

	"github.com/gitwhy/git-why/internal/agent/agenttest"
)

func TestDetect(t *testing.T) {
	for variables, want := range map[string]string{
		"":                              "",
		"CLAUDE_CODE_CHILD_SESSION":     "claude",
		"CURSOR_TRACE_ID CURSOR_CLI":    "",
		"COPILOT_AGENT":                 "copilot",
		"CODEX_SESSION_ID":              "codex",
		"GEMINI_CLI CLAUDE_PROJECT_DIR": "gemini",
		"CLAUDE_PROJECT_DIR CODEX_HOME GEMINI_API_KEY":                              "",
		"CLAUDE_CODE_CHILD_SESSION CODEX_SESSION_ID":                                "",
		"CLAUDE_CODE_CHILD_SESSION CODEX_SESSION_ID CODEX_SANDBOX_NETWORK_DISABLED": "codex",
	} {
		if got := Detect(agenttest.Environment(strings.Fields(variables)...)); got != want {
			t.Errorf("%s: got %q, want %q", variables, got, want)
		}
	}
}

func TestCallersOfClaudesHook(t *testing.T) {
	for _, c := range []struct{ input, variable, want string }{
		{`{"session_id": "s"}`, "", "claude"},
		{`{"session_id": "s"}`, "COPILOT_CLI", "copilot"},
		{`{"session_id": "1"}`, "COPILOT_CLI CLAUDE_CODE_SESSION_ID", "claude"}, // which Copilot has started
		{`{"transcript_path": "/x/GitHub.copilot-chat/s.jsonl"}`, "", "copilot"},
		{`{"cursor_version": "3.0.0"}`, "", "cursor"},
	} {
		caller, err := Caller("claude", []byte(c.input), agenttest.Environment(strings.Fields(c.variable)...))
		if err != nil || caller.Profile().Name != c.want {
			t.Errorf("%s with %q: got %v, %v, want %s", c.input, c.variable, caller, err, c.want)
		}
	}
}

func TestParse(t *testing.T) {
	for list, want := range map[string]string{
		"cursor,claude": "claude,cursor", "Claude , CURSOR,claude,": "claude,cursor", "None": "none",
		"claude,vim": "claude, and an error", "none,claude": "claude, and an error", ",": "none, and an error",
	} {
		agents, err := Parse(list)
		got := List(agents)
		if err != nil {
			got += ", and an error"
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", list, got, want)
		}
	}
}
