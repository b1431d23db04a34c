// Package copilot adapts git-why to GitHub Copilot: its CLI, its cloud agent and
// the agent mode of VS Code, which all read one file of hooks.
package copilot

import (
	"slices"

	"github.com/gitwhy/git-why/internal/agent"
)

// Agent is GitHub Copilot.
type Agent struct{}

const (
	name = "copilot"
	// failure is the event after a tool that failed.
	failure = "PostToolUseFailure"
	// editorServerFile lists the MCP servers of VS Code.
	editorServerFile = ".vscode/mcp.json"
	// onWindows is our command for PowerShell, which knows neither "||" nor /dev/null.
	onWindows = `"git why hook copilot 2>$null; exit 0"`
)

// With events spelled like this, the CLI sends the input that VS Code does. There
// are no matchers, since the two name their tools differently.
var hooks = agent.Hooks{
	Agent: name, File: ".github/hooks/git-why.json", Flat: true,
	More: `, "powershell": ` + onWindows + `, "windows": ` + onWindows,
	Subscriptions: []agent.Subscription{
		{Event: "SessionStart", Kind: agent.SessionStart, Timeout: 10},
		{Event: "SubagentStart", Kind: agent.SubagentStart, Timeout: 10},
		{Event: "UserPromptSubmit", Kind: agent.Prompt, Timeout: 10},
		{Event: "PostToolUse", Kind: agent.Tool, Timeout: 10},
		{Event: failure, Kind: agent.Tool, Timeout: 10},
		{Event: "PreCompact", Kind: agent.Compaction, Timeout: 10},
		{Event: "Stop", Kind: agent.Stop, Timeout: 10},
		{Event: "SessionEnd", Kind: agent.SessionEnd, Timeout: 3},
	},
}

// Profile implements [agent.Agent].
func (Agent) Profile() agent.Profile {
	return agent.Profile{
		Name:      name,
		TrustStep: `Copilot: trust this folder.`,
		TeamStep:  `Its cloud agent also needs git-why from copilot-setup-steps.yml.`,
		Paths:     []string{hooks.File, agent.SharedServerFile, editorServerFile},
		Signs: []string{
			".github/copilot-instructions.md", ".github/instructions", ".github/agents", ".github/prompts", ".github/hooks",
			".github/workflows/copilot-setup-steps.yml",
		},
		Clients: []string{"visual studio code", "github-copilot"},
	}
}

// Detect implements [agent.Agent].
func (Agent) Detect(getenv func(string) string) agent.Presence {
	return agent.ByVariables(getenv, "COPILOT_CLI", "COPILOT_AGENT_SESSION_ID", "COPILOT_AGENT", "COPILOT_AGENT_PROMPT")
}

// Parts implements [agent.Agent].
func (Agent) Parts(agent.Tree) []agent.Part {
	return []agent.Part{
		agent.JSONPart(hooks.File, "Copilot's hooks", agent.HeaderSetting("version", "1"), hooks.Setting()).AlsoPersonal(),
		agent.SharedServerPart(),
		agent.JSONPart(editorServerFile, "the MCP server for VS Code", agent.ServerSetting("servers", `, "type": "stdio"`)),
	}
}

// IsSetUp implements [agent.Agent].
func (Agent) IsSetUp(t agent.Tree) bool { return hooks.AreIn(t) }

// Command implements [agent.Agent].
func (Agent) Command(l agent.Launch) (program string, args []string) {
	return name, slices.Concat(l.Args, []string{"--interactive=" + l.Prompt()})
}
