// Package registry lists the coding agents that git-why works with.
package registry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/claude"
	"github.com/gitwhy/git-why/internal/agent/codex"
	"github.com/gitwhy/git-why/internal/agent/gemini"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// All returns the agents, in the order in which they are set up and shown.
func All() []agent.Agent { return []agent.Agent{claude.Agent{}, codex.Agent{}, gemini.Agent{}} }

// Names returns the names of [All].
func Names() []string {
	return lists.Map(All(), func(a agent.Agent) string { return a.Profile().Name })
}

// Find returns the agent of this name.
func Find(name string) (agent.Agent, error) {
	at := slices.Index(Names(), name)
	if at < 0 {
		return nil, fmt.Errorf("no agent %q: use one of %s", name, strings.Join(Names(), ", "))
	}
	return All()[at], nil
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
