package agenthook

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// logEvent adds an event of this call to the ledger, and returns it for more detail.
func (c *call) logEvent(kind string) *ledger.Event {
	c.log = append(c.log, ledger.Event{
		Time: c.Now, Type: kind, Agent: c.agentName(), Session: c.event.Session, Subagent: c.listener(), Model: c.event.Model,
	})
	return &c.log[len(c.log)-1]
}

// listener names the context that this event belongs to.
func (c *call) listener() string { return cmp.Or(c.event.Subagent, c.state.Delegate) }

// onSessionStart marks the brief as not yet sent. Unless the session is resumed, its model
// has also forgotten what came with files.
func (c *call) onSessionStart() error {
	c.state.Delegate = ""
	c.state.Ended = false
	c.logEvent(ledger.SessionStarted).Source = c.event.Source
	reader := ledger.Reader{Owed: true}
	if c.event.Source == "resume" {
		reader.Delivered = c.state.Readers[c.listener()].Delivered
	}
	c.state.Readers[c.listener()] = reader
	return errors.Join(c.Ledger().ExpirePrompts(c.Now, c.PromptDays()), c.Ledger().Sweep(c.Now))
}

// onSubagentStart marks the brief as not yet sent to a subagent. One with no
// name is taken to make all of the session's calls until it ends.
func (c *call) onSubagentStart() {
	if c.event.Subagent == "" {
		c.state.Delegate = "subagent"
	}
	c.logEvent(ledger.SubagentStarted)
	c.state.Readers[c.listener()] = ledger.Reader{Owed: true}
}

// onPrompt begins a turn, unless the last one was cut short after an edit.
func (c *call) onPrompt() error {
	if c.event.Subagent == "" {
		c.state.Delegate = ""
		maps.DeleteFunc(c.state.Readers, func(name string, _ ledger.Reader) bool { return name != "" })
		if len(c.state.Turn.Edited) == 0 {
			c.state.Turn.Began = c.Now
		}
	}
	event := *c.logEvent(ledger.Prompted)
	err := c.Ledger().ExpirePrompts(c.Now, c.PromptDays())
	if c.PromptDays() == 0 {
		return err
	}
	return errors.Join(err, c.Ledger().KeepPrompt(event, c.event.Prompt))
}

func (c *call) onTool() error {
	var err error
	for _, path := range c.inWorkTree(c.event.Edited) {
		err = errors.Join(err, c.logEdit(path))
	}
	return err
}

// logEdit passes over the words of a shell command that name no file.
func (c *call) logEdit(path string) error {
	const mostRemembered = 200
	if isFile, err := c.isOrWasFile(path); err != nil || !isFile {
		return err
	}
	c.logEvent(ledger.Edited).Path = path
	turn := &c.state.Turn
	if len(turn.Edited) == 0 {
		turn.Base = c.Refs.Head
	}
	isExport, err := c.IsExport(path, "")
	if len(turn.Edited) < mostRemembered && !isExport {
		turn.Edited = lists.AddOnce(turn.Edited, path)
	}
	return errors.Join(err, c.Ledger().MarkEdited(c.agentName(), path, c.Now))
}

// onSessionEnd is logged once, though Gemini reports it several times.
func (c *call) onSessionEnd() {
	if !c.state.Ended {
		c.logEvent(ledger.SessionEnded)
	}
	c.state.Ended = true
}

// inWorkTree returns those of an agent's paths that are the project's, from the root.
func (c *call) inWorkTree(named []string) (paths []string) {
	for _, name := range named {
		if path, err := c.Path(name); err == nil && !slices.Contains(strings.Split(path, "/"), ".git") {
			paths = lists.AddOnce(paths, path)
		}
	}
	return paths
}

// isOrWasFile reports whether path is a file in the work tree, or else in HEAD.
func (c *call) isOrWasFile(path string) (bool, error) {
	if info, err := os.Lstat(c.InTree(path)); err == nil {
		return !info.IsDir(), nil
	}
	exists, isFolder, err := c.Stat(path, c.Refs.Head)
	return exists && !isFolder, err
}
