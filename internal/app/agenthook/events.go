package agenthook

import (
	"cmp"
	"context"
	"errors"
	"maps"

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

// onFirstEvent marks the brief as not yet sent in a repository that the agent has
// only now come to, and whose hook therefore saw no start.
func (c *call) onFirstEvent() {
	c.state.Turn.Began = c.Now
	c.state.Readers[c.listener()] = ledger.Reader{Owed: !c.isHome}
}

// onSessionStart marks the brief as not yet sent. Unless the session is resumed, its model
// has also forgotten all else that it was told.
func (c *call) onSessionStart() error {
	c.state.Delegate = ""
	c.state.Ended = false
	c.logEvent(ledger.SessionStarted).Source = c.event.Source
	var reader ledger.Reader
	if c.event.Source == "resume" {
		reader = c.state.Readers[c.listener()]
	}
	reader.Owed = true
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
	if c.PromptDays() == 0 || !c.isHome {
		return err
	}
	return errors.Join(err, c.Ledger().KeepPrompt(event, c.event.Prompt))
}

func (c *call) onTool(ctx context.Context) (err error) {
	c.edited, err = c.editedFiles(ctx)
	for _, path := range c.edited {
		err = errors.Join(err, c.logEdit(path))
	}
	return err
}

func (c *call) logEdit(path string) error {
	const mostRemembered = 200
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
