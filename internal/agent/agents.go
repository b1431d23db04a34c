// Package agents knows the coding agents that git-why works with: how a project
// configures them, what their hooks send and expect, and how they are started.
// It reads files, but writes none and starts no process.
package agents

import "slices"

// The agents, named after their programs.
const (
	Claude = "claude"
	Codex  = "codex"
	Gemini = "gemini"
)

// Names lists the agents.
func Names() []string { return []string{Claude, Codex, Gemini} }

// Known reports whether name is one of [Names].
func Known(name string) bool { return slices.Contains(Names(), name) }

// Detect returns the agent in whose shell this process runs. It returns "" for
// none, and also where [Enclosing] cannot narrow it down to one.
func Detect(getenv func(string) string) string {
	if found := Enclosing(getenv); len(found) == 1 {
		return found[0]
	}
	return ""
}

// Enclosing lists the agents in whose shell this process may be running. There
// are several when one agent has started another, because the inner one inherits
// the variables of the outer one, and they do not tell which is which.
func Enclosing(getenv func(string) string) (found []string) {
	if getenv("CODEX_SANDBOX_NETWORK_DISABLED") != "" {
		return []string{Codex} // an agent started in there could not reach its model
	}
	// CLAUDE_PROJECT_DIR proves nothing: Gemini sets it too.
	if getenv("CLAUDECODE") != "" {
		found = append(found, Claude)
	}
	if getenv("CODEX_SESSION_ID") != "" || getenv("CODEX_THREAD_ID") != "" {
		found = append(found, Codex)
	}
	if getenv("GEMINI_CLI") != "" {
		found = append(found, Gemini)
	}
	return found
}
