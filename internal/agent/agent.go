// Package agent says what git-why needs to know of a coding agent, and holds the
// parts from which an adapter for one is built. Each agent has a package below
// this one; package registry lists them, and package agenttest tests them.
//
// These packages read files, but write none and start no process.
package agent

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
)

// Agent is all that is particular to one coding agent.
type Agent interface {
	Profile() Profile
	// Detect says whether this process runs in the agent's shell.
	Detect(getenv func(string) string) Presence

	// Parts lists what setting up keeps in the work tree for this agent alone.
	Parts(Tree) []Part
	// IsSetUp reports whether the work tree asks the agent to run our hooks.
	IsSetUp(Tree) bool

	// ParseEvent reads the input of a hook. An event or a tool that it does not
	// know is [Ignored], and so is a field of an unexpected type.
	ParseEvent(input []byte) (Event, error)
	// Tell returns the hook's output that passes text, which is not empty, to the model.
	Tell(e Event, text string) []byte
	// Continue returns the output, at a [Stop], that has the model go on with text.
	Continue(e Event, text string) []byte

	// Command returns the program and the arguments that start it interactively.
	Command(Launch) (program string, args []string)
}

// A Guest is an agent that also runs the hooks which were set up for another.
type Guest interface {
	Agent
	// Sent reports whether it is what called such a hook with this input.
	Sent(input []byte, getenv func(string) string) bool
}

// Profile holds the fixed facts about an agent.
type Profile struct {
	// Name stands for it in "git why hook NAME", in records and in the ledger.
	Name string
	// TrustStep says what it will ask of the user before it runs our hooks.
	TrustStep string
	// TeamStep says what more it needs, where the set-up is not a personal one.
	TeamStep string
	// Paths are the files and folders that hold its settings, from the root.
	Paths []string
	// Signs are files and folders by which a repository shows that the agent is used.
	Signs []string
	// Clients are what it calls itself to an MCP server, where that does not begin with Name.
	Clients []string
	// OwnArguments are those that it adds to every call of an MCP tool.
	OwnArguments []string
}

// Owns reports whether a file holds settings of this agent.
func (p Profile) Owns(file string) bool {
	return slices.ContainsFunc(p.Paths, func(path string) bool { return decision.File{Path: path}.Covers(file) })
}

// Presence is what the environment says of an agent.
type Presence int

const (
	// Absent means that its variables are not set.
	Absent Presence = iota
	// Enclosing means that it has started this process, or another agent that has.
	Enclosing
	// Innermost means that no other agent can run between it and this process.
	Innermost
)

// ByVariables returns [Enclosing] if any of the variables is set.
func ByVariables(getenv func(string) string, names ...string) Presence {
	for _, name := range names {
		if getenv(name) != "" {
			return Enclosing
		}
	}
	return Absent
}
