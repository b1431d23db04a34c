// Package codex adapts git-why to Codex.
package codex

import (
	"slices"

	"github.com/gitwhy/git-why/internal/agent"
)

// Agent is Codex.
type Agent struct{}

const name = "codex"

// Users approve a hash of each subscription, so any change here, even to a
// timeout, turns that hook off for all of them until they approve it again.
var hooks = agent.Hooks{Agent: name, File: ".codex/hooks.json", Subscriptions: []agent.Subscription{
	{Event: "SessionStart", Kind: agent.SessionStart, Timeout: 10},
	{Event: "SubagentStart", Kind: agent.SubagentStart, Timeout: 10},
	{Event: "UserPromptSubmit", Kind: agent.Prompt, Timeout: 10},
	{Event: "PostToolUse", Kind: agent.Tool, Matcher: "Bash|apply_patch", Timeout: 10},
	{Event: "Stop", Kind: agent.Stop, Timeout: 10},
	{Event: "SessionEnd", Kind: agent.SessionEnd, Timeout: 3},
}}

// Profile implements [agent.Agent].
func (Agent) Profile() agent.Profile {
	return agent.Profile{
		Name:      name,
		TrustStep: `Codex: trust this folder, then approve the hooks (/hooks). Until then "codex exec" skips them silently.`,
		Paths:     []string{agent.OverrideFile, ".codex"},
		Signs:     []string{agent.OverrideFile, ".codex"},
	}
}

// Detect implements [agent.Agent].
func (Agent) Detect(getenv func(string) string) agent.Presence {
	if getenv("CODEX_SANDBOX_NETWORK_DISABLED") != "" {
		return agent.Innermost // an agent started in there could not reach its model
	}
	return agent.ByVariables(getenv, "CODEX_SESSION_ID", "CODEX_THREAD_ID")
}

// Parts implements [agent.Agent].
func (Agent) Parts(agent.Tree) []agent.Part {
	return []agent.Part{
		agent.OverridePart("the instructions for Codex"),
		agent.JSONPart(hooks.File, "Codex's hooks", hooks.Setting()).AlsoPersonal(),
		serverPart(),
		rulesPart().AlsoPersonal(),
	}
}

// IsSetUp implements [agent.Agent].
func (Agent) IsSetUp(t agent.Tree) bool { return hooks.AreIn(t) }

// Command keeps it from using a server that has the environment of an earlier start.
func (Agent) Command(l agent.Launch) (program string, args []string) {
	if !slices.Contains(l.Args, "--no-daemon") {
		args = []string{"--no-daemon"}
	}
	return name, slices.Concat(args, l.Args, []string{"--", l.Prompt()})
}
