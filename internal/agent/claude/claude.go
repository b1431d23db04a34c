// Package claude adapts git-why to Claude Code.
package claude

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/text/jsonedit"
)

// Agent is Claude Code.
type Agent struct{}

const (
	name          = "claude"
	changingTools = "Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell"
	// failure is the event after a tool that failed.
	failure = "PostToolUseFailure"
	// personalFile holds the settings of one person.
	personalFile = ".claude/settings.local.json"
)

var hooks = agent.Hooks{Agent: name, File: ".claude/settings.json", Subscriptions: []agent.Subscription{
	{Event: "SessionStart", Kind: agent.SessionStart, Timeout: 10},
	{Event: "SubagentStart", Kind: agent.SubagentStart, Timeout: 10},
	{Event: "UserPromptSubmit", Kind: agent.Prompt, Timeout: 10},
	{Event: "PostToolUse", Kind: agent.Tool, Matcher: "Read|" + changingTools, OldMatcher: "Read|Edit|MultiEdit|Write|NotebookEdit|Bash", Timeout: 10},
	{Event: failure, Kind: agent.Tool, Matcher: changingTools, Timeout: 10},
	{Event: "Stop", Kind: agent.Stop, Timeout: 10},
	{Event: "SessionEnd", Kind: agent.SessionEnd, Timeout: 3},
}}

// Profile implements [agent.Agent].
func (Agent) Profile() agent.Profile {
	return agent.Profile{
		Name:      name,
		TrustStep: `Claude Code: trust this folder, and start it at the top of the work tree.`,
		TeamStep:  `Then allow the MCP server "git-why".`,
		Paths:     []string{"CLAUDE.md", ".claude", agent.SharedServerFile},
		Signs:     []string{"CLAUDE.md", ".claude"},
	}
}

// Detect ignores CLAUDE_PROJECT_DIR, which other agents set too, and CLAUDECODE,
// which its editor extensions set in a person's terminal.
func (Agent) Detect(getenv func(string) string) agent.Presence {
	return agent.ByVariables(getenv, "CLAUDE_CODE_CHILD_SESSION", "CLAUDE_CODE_SESSION_ID")
}

// Parts implements [agent.Agent].
func (Agent) Parts(t agent.Tree) []agent.Part {
	rules := []string{"mcp__" + agent.ServerName}
	for _, shell := range []string{"Bash", "PowerShell"} {
		for _, command := range agent.AllowedCommands() {
			rules = append(rules, shell+"(git why "+command+" *)")
		}
	}
	allow := agent.ListSetting(jsonedit.Path{"permissions", "allow"}, rules)
	settings := agent.JSONPart(hooks.File, "Claude Code's hooks and allow rules", hooks.Setting(), allow)
	settings.PersonalPath = personalFile
	return []agent.Part{agent.ImportPart(t, "CLAUDE.md", false), settings, agent.SharedServerPart()}
}

// IsSetUp implements [agent.Agent].
func (Agent) IsSetUp(t agent.Tree) bool {
	personal := hooks
	personal.File = personalFile
	return hooks.AreIn(t) || personal.AreIn(t)
}

// Command keeps the brief out of the user's sight where it can: the system
// prompt takes only one addition.
func (Agent) Command(l agent.Launch) (program string, args []string) {
	if !strings.Contains(l.Task, " ") && !strings.HasPrefix(l.Task, "/") {
		l.Task += " " // one word may name a subcommand, which runs even after "--"
	}
	taken := slices.ContainsFunc(l.Args, func(arg string) bool { return strings.HasPrefix(arg, "--append-system-prompt") })
	if l.Brief == "" || taken {
		return name, slices.Concat(l.Args, []string{"--", l.Prompt()})
	}
	return name, slices.Concat(l.Args, []string{"--append-system-prompt", l.Brief, "--", l.Task})
}
