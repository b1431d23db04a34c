// Package cursor adapts git-why to Cursor, the editor and its CLI.
package cursor

import (
	"slices"

	"github.com/gitwhy/git-why/internal/agent"
)

// Agent is Cursor.
type Agent struct{}

const (
	name = "cursor"
	// failure is the event after a tool that failed.
	failure    = "postToolUseFailure"
	serverFile = ".cursor/mcp.json"
)

// No event here comes before a tool: there, a hook that fails would refuse it.
var hooks = agent.Hooks{Agent: name, File: ".cursor/hooks.json", Flat: true, Subscriptions: []agent.Subscription{
	{Event: "sessionStart", Kind: agent.SessionStart, Timeout: 10},
	{Event: "beforeSubmitPrompt", Kind: agent.Prompt, Timeout: 10},
	{Event: "postToolUse", Kind: agent.Tool, Timeout: 10},
	{Event: failure, Kind: agent.Tool, Timeout: 10},
	{Event: "preCompact", Kind: agent.Compaction, Timeout: 10},
	{Event: "stop", Kind: agent.Stop, Timeout: 10},
	{Event: "sessionEnd", Kind: agent.SessionEnd, Timeout: 3},
}}

// Profile implements [agent.Agent].
func (Agent) Profile() agent.Profile {
	return agent.Profile{
		Name:      name,
		TrustStep: `Cursor: trust this workspace.`,
		TeamStep:  `Then turn on the MCP server "git-why".`,
		Paths:     []string{hooks.File, serverFile},
		Signs:     []string{".cursor", ".cursorrules", ".cursorignore"},
	}
}

// Detect ignores Cursor's other variables, which a person's terminal has too.
func (Agent) Detect(getenv func(string) string) agent.Presence {
	return agent.ByVariables(getenv, "CURSOR_AGENT")
}

// Parts implements [agent.Agent].
func (Agent) Parts(agent.Tree) []agent.Part {
	return []agent.Part{
		agent.JSONPart(hooks.File, "Cursor's hooks", agent.HeaderSetting("version", "1"), hooks.Setting()).AlsoPersonal(),
		agent.JSONPart(serverFile, "the MCP server for Cursor", agent.ServerSetting("mcpServers", "")),
	}
}

// IsSetUp implements [agent.Agent].
func (Agent) IsSetUp(t agent.Tree) bool { return hooks.AreIn(t) }

// Command starts the CLI. The program "cursor" is the editor.
func (Agent) Command(l agent.Launch) (program string, args []string) {
	return "cursor-agent", slices.Concat(l.Args, []string{"--", l.Prompt()})
}
