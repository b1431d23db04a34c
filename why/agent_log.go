package why

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/lines/anchor"
)

// note adds an event of this call to the ledger, and returns it for more detail.
func (c *agentCall) note(kind string) *ledger.Event {
	c.log = append(c.log, ledger.Event{
		Time: c.now, Type: kind, Agent: c.event.Agent, Session: c.event.Session, Subagent: c.listener(), Model: c.event.Model,
	})
	return &c.log[len(c.log)-1]
}

// listener names the context that this event belongs to.
func (c *agentCall) listener() string { return cmp.Or(c.event.Subagent, c.state.Delegate) }

// started owes the agent the brief. Unless the session is resumed, its model
// has also forgotten what came with files.
func (c *agentCall) started() error {
	c.state.Delegate, c.state.Ended = "", false
	c.note(ledger.SessionStarted).Source = c.event.Source
	reader := ledger.Reader{Owed: true}
	if c.event.Source == "resume" {
		reader.Delivered = c.state.Readers[c.listener()].Delivered
	}
	c.state.Readers[c.listener()] = reader
	return errors.Join(c.ledger().ExpirePrompts(c.now, c.promptDays()), c.ledger().Sweep(c.now))
}

// dispatched owes a subagent the brief. One with no name is taken to make all
// of the session's calls until it ends.
func (c *agentCall) dispatched() {
	if c.event.Subagent == "" {
		c.state.Delegate = "subagent"
	}
	c.note(ledger.SubagentStarted)
	c.state.Readers[c.listener()] = ledger.Reader{Owed: true}
}

// prompted begins a turn, unless the last one was cut short after an edit.
func (c *agentCall) prompted() error {
	if c.event.Subagent == "" {
		c.state.Delegate = ""
		maps.DeleteFunc(c.state.Readers, func(name string, _ ledger.Reader) bool { return name != "" })
		if len(c.state.Turn.Edited) == 0 {
			c.state.Turn.Began = c.now
		}
	}
	event, err := *c.note(ledger.Prompted), c.ledger().ExpirePrompts(c.now, c.promptDays())
	if c.promptDays() == 0 {
		return err
	}
	return errors.Join(err, c.ledger().KeepPrompt(event, c.event.Prompt))
}

func (c *agentCall) edited() (err error) {
	const mostRemembered = 200
	turn := &c.state.Turn
	for _, path := range c.inWorkTree(c.event.Edited) {
		if !c.isOrWasFile(path) {
			continue
		}
		c.note(ledger.Edited).Path = path
		err = errors.Join(err, c.ledger().MarkEdited(c.event.Agent, path, c.now))
		if len(turn.Edited) == 0 {
			turn.Base = c.refs.Head
		}
		if len(turn.Edited) < mostRemembered && path != anchor.Export {
			turn.Edited = addOnce(turn.Edited, path)
		}
	}
	return err
}

// ended is logged once, though Gemini reports it several times.
func (c *agentCall) ended() {
	if !c.state.Ended {
		c.note(ledger.SessionEnded)
	}
	c.state.Ended = true
}

// inWorkTree returns those of an agent's paths that are the project's, from the root.
func (c *agentCall) inWorkTree(named []string) (paths []string) {
	for _, name := range named {
		if path, err := c.path(name); err == nil && !slices.Contains(strings.Split(path, "/"), ".git") {
			paths = addOnce(paths, path)
		}
	}
	return paths
}

// isOrWasFile tells a file, also a deleted one, from the other words of a shell command.
func (c *agentCall) isOrWasFile(path string) bool {
	if info, err := os.Lstat(c.inTree(path)); err == nil {
		return !info.IsDir()
	}
	exists, isFolder, _ := c.stat(path, c.refs.Head) // what git cannot look up is no file
	return exists && !isFolder
}
