// Package registry lists the coding agents that git-why works with.
package registry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/claude"
	"github.com/gitwhy/git-why/internal/agent/codex"
	"github.com/gitwhy/git-why/internal/agent/copilot"
	"github.com/gitwhy/git-why/internal/agent/cursor"
	"github.com/gitwhy/git-why/internal/agent/gemini"
	"github.com/gitwhy/git-why/internal/agent/opencode"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// All returns the agents, in the order in which they are set up and shown.
func All() []agent.Agent { return append(Default(), copilot.Agent{}, cursor.Agent{}, opencode.Agent{}) }

// Default returns those that are set up where nobody has chosen.
func Default() []agent.Agent { return []agent.Agent{claude.Agent{}, codex.Agent{}, gemini.Agent{}} }

// Names returns the names of [All].
func Names() []string { return NamesOf(All()) }

// NamesOf returns the name of each.
func NamesOf(agents []agent.Agent) []string {
	return lists.Map(agents, func(a agent.Agent) string { return a.Profile().Name })
}

// Where returns those of [All] that pass a test.
func Where(test func(agent.Agent) bool) []agent.Agent { return lists.Filter(All(), test) }

// AnySetUp reports whether a work tree asks some agent to run our hooks.
func AnySetUp(t agent.Tree) bool {
	return slices.ContainsFunc(All(), func(a agent.Agent) bool { return a.IsSetUp(t) })
}

// Find returns the agent of this name.
func Find(name string) (agent.Agent, error) {
	at := slices.Index(Names(), name)
	if at < 0 {
		return nil, fmt.Errorf("no agent %q: use one of %s", name, strings.Join(Names(), ", "))
	}
	return All()[at], nil
}

// Caller returns the agent that has called the hook of this name with input.
// That may be a guest in the hooks of Claude Code.
func Caller(hook string, input []byte, getenv func(string) string) (agent.Agent, error) {
	host, err := Find(hook)
	if host != (claude.Agent{}) {
		return host, err
	}
	for _, a := range All() {
		if guest, ok := a.(agent.Guest); ok && guest.Sent(input, getenv) {
			return guest, nil
		}
	}
	return host, nil
}

// BehindClient names the agent that calls itself so to an MCP server, or else
// returns what it was given.
func BehindClient(client string) string {
	for _, a := range All() {
		profile := a.Profile()
		for _, start := range append(profile.Clients, profile.Name) {
			if strings.HasPrefix(strings.ToLower(client), start) {
				return profile.Name
			}
		}
	}
	return client
}

// Detect names the agent in whose shell this process runs. It returns "" for
// none, and also where one agent has started another: the inner one inherits
// the variables of the outer one, and they do not tell which is which.
func Detect(getenv func(string) string) string {
	var enclosing []string
	for _, a := range All() {
		switch a.Detect(getenv) {
		case agent.Innermost:
			return a.Profile().Name
		case agent.Enclosing:
			enclosing = append(enclosing, a.Profile().Name)
		}
	}
	if len(enclosing) != 1 {
		return ""
	}
	return enclosing[0]
}

// Paths returns the files and folders that hold the instructions and the settings of agents.
func Paths() []string {
	paths := []string{agent.InstructionFile}
	for _, a := range All() {
		paths = append(paths, a.Profile().Paths...)
	}
	return paths
}
