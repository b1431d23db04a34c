// Package opencode adapts git-why to OpenCode, versions 1 and 2. It has no hooks
// that run a command, so a plugin of ours passes its events on.
package opencode

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/text/jsonedit"
	"github.com/gitwhy/git-why/internal/text/textblock"
)

// Agent is OpenCode.
type Agent struct{}

const (
	name       = "opencode"
	pluginFile = ".opencode/plugins/git-why.ts"
	configFile = "opencode.json"
)

//go:embed plugin.ts
var plugin string

// Profile implements [agent.Agent].
func (Agent) Profile() agent.Profile {
	return agent.Profile{
		Name:      name,
		TrustStep: `OpenCode: nothing to approve. It loads the plugin when it next starts.`,
		Paths:     []string{pluginFile, configFile},
		Signs:     []string{".opencode", configFile, "opencode.jsonc"},
	}
}

// Detect passes over the terminal that OpenCode offers to a person. Version 2 marks
// its agent's shell in the same way, so there our plugin sets a variable.
func (Agent) Detect(getenv func(string) string) agent.Presence {
	if getenv("OPENCODE_TERMINAL") != "" {
		return agent.ByVariables(getenv, "GIT_WHY_OPENCODE")
	}
	return agent.ByVariables(getenv, "OPENCODE")
}

// Parts implements [agent.Agent].
func (Agent) Parts(agent.Tree) []agent.Part {
	server := agent.EntrySetting(jsonedit.Path{"mcp", agent.ServerName},
		`{"type": "local", "command": ["git", "why", "mcp"]}`, "command", "git", "why", "mcp")
	return []agent.Part{pluginPart().AlsoPersonal(), agent.JSONPart(configFile, "the MCP server for OpenCode", server)}
}

func pluginPart() agent.Part {
	markers := textblock.Markers{Begin: "// git-why:begin", End: "// git-why:end"}
	add := func(content []byte) ([]byte, error) {
		return markers.Append(content, strings.ReplaceAll(plugin, "\r\n", "\n")) // as checked out for a build on Windows
	}
	return agent.Part{Path: pluginFile, What: "OpenCode's plugin", Add: add, Remove: markers.Remove}
}

// IsSetUp implements [agent.Agent].
func (Agent) IsSetUp(t agent.Tree) bool { return t.Has(pluginFile) }

// Command implements [agent.Agent].
func (Agent) Command(l agent.Launch) (program string, args []string) {
	return name, slices.Concat(l.Args, []string{"--prompt=" + l.Prompt()})
}
