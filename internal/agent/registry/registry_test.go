package registry

import (
	"strings"
	"testing"

	"github.com/gitwhy/git-why/internal/agent/agenttest"
)

func TestDetect(t *testing.T) {
	for variables, want := range map[string]string{
		"":                              "",
		"CLAUDECODE":                    "claude",
		"CODEX_SESSION_ID":              "codex",
		"GEMINI_CLI CLAUDE_PROJECT_DIR": "gemini",
		"CLAUDE_PROJECT_DIR CODEX_HOME GEMINI_API_KEY":               "",
		"CLAUDECODE CODEX_SESSION_ID":                                "",
		"CLAUDECODE CODEX_SESSION_ID CODEX_SANDBOX_NETWORK_DISABLED": "codex",
	} {
		if got := Detect(agenttest.Environment(strings.Fields(variables)...)); got != want {
			t.Errorf("%s: got %q, want %q", variables, got, want)
		}
	}
}
