// Package gemini adapts git-why to Gemini CLI.
package gemini

import (
	"slices"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/text/jsonedit"
)

// Agent is Gemini CLI.
type Agent struct{}

const (
	name = "gemini"
	// dispatch is the tool that runs a subagent. Its calls are the only sign of one.
	dispatch = "invoke_agent"
)

// Timeouts are in milliseconds.
var hooks = agent.Hooks{Agent: name, File: ".gemini/settings.json", Subscriptions: []agent.Subscription{
	{Event: "SessionStart", Kind: agent.SessionStart, Timeout: 10_000},
	{Event: "BeforeAgent", Kind: agent.Prompt, Timeout: 10_000},
	{Event: "BeforeTool", Kind: agent.SubagentStart, Matcher: dispatch, Timeout: 10_000},
	{Event: "AfterTool", Kind: agent.Tool, Matcher: "read_file|read_many_files|replace|write_file|run_shell_command|" + dispatch, Timeout: 10_000},
	{Event: "AfterAgent", Kind: agent.Stop, Timeout: 10_000},
	{Event: "SessionEnd", Kind: agent.SessionEnd, Timeout: 3_000},
}}

// Profile implements [agent.Agent].
func (Agent) Profile() agent.Profile {
	return agent.Profile{
		Name:         name,
		TrustStep:    `Gemini CLI: trust this folder; it then warns once of new hooks. Start it at the top of the work tree.`,
		Paths:        []string{"GEMINI.md", ".gemini"},
		Signs:        []string{"GEMINI.md", ".gemini"},
		OwnArguments: []string{"wait_for_previous"},
	}
}

// Detect implements [agent.Agent].
func (Agent) Detect(getenv func(string) string) agent.Presence {
	return agent.ByVariables(getenv, "GEMINI_CLI")
}

// Parts has no allow rule: one for "git why" makes Gemini deny every other command.
func (Agent) Parts(t agent.Tree) []agent.Part {
	return []agent.Part{
		agent.ImportPart(t, "GEMINI.md", readsInstructions(t.JSON(hooks.File))),
		agent.JSONPart(hooks.File, "Gemini CLI's hooks and MCP server", hooks.Setting(), agent.ServerSetting("mcpServers", `, "trust": true`)).AlsoPersonal(),
	}
}

func readsInstructions(settings *jsonedit.Document) bool {
	path := jsonedit.Path{"context", "fileName"}
	return jsonedit.Get[string](settings, path) == agent.InstructionFile ||
		slices.Contains(jsonedit.Get[[]string](settings, path), agent.InstructionFile)
}

// IsSetUp implements [agent.Agent].
func (Agent) IsSetUp(t agent.Tree) bool { return hooks.AreIn(t) }

// Command implements [agent.Agent].
func (Agent) Command(l agent.Launch) (program string, args []string) {
	return name, slices.Concat(l.Args, []string{"--prompt-interactive=" + l.Prompt()})
}
