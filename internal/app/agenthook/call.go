package agenthook

import (
	"context"
	"errors"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/app/session"
)

// call is one event of one of an agent's sessions, in one repository.
type call struct {
	*session.Session
	place
	// hook is the name that was called, which for a guest is not the caller's.
	hook   string
	caller agent.Agent
	event  agent.Event
	// shares counts the repositories that answer this event.
	shares int
	state  *ledger.Session
	// edited lists the files that a tool has changed, from the root.
	edited []string
	// log gathers what goes into the ledger.
	log []ledger.Event
}

// respond returns the text for the model.
func (c *call) respond(ctx context.Context) (string, error) {
	if c.hook != c.agentName() && c.caller.IsSetUp(agent.Tree(c.repo.Root())) {
		return "", nil // its own hook gets this event too
	}
	catchUpErr := catchUpAfter(ctx, c.repo, c.event)
	text, err := session.With(ctx, c.repo, func(s *session.Session) (string, error) {
		c.Session = s
		return c.withLedger(ctx)
	})
	return text, errors.Join(catchUpErr, err)
}

func (c *call) withLedger(ctx context.Context) (text string, err error) {
	handle := func(state *ledger.Session) (err error) {
		c.state = state
		text, err = c.handle(ctx)
		return err
	}
	err = c.Ledger().Update(ctx, c.agentName(), c.event.Session, handle)
	if c.state == nil {
		// With nowhere to write, the agent still gets its decisions.
		err = errors.Join(err, handle(&ledger.Session{Readers: map[string]ledger.Reader{}}))
		return text, err
	}
	return text, errors.Join(err, c.Ledger().Append(c.log...), c.Ledger().MarkFired(c.agentName(), c.Now))
}

func (c *call) handle(ctx context.Context) (string, error) {
	if c.state.Turn.Began.IsZero() {
		c.onFirstEvent()
	}
	if !c.servesSession() {
		return "", nil
	}
	var err error
	switch c.event.Kind {
	case agent.SessionStart:
		err = c.onSessionStart()
	case agent.SubagentStart:
		c.onSubagentStart()
	case agent.SubagentEnd:
		c.state.Delegate = ""
		return "", nil
	case agent.Prompt:
		err = c.onPrompt()
	case agent.Tool:
		err = c.onTool(ctx)
	case agent.Compaction:
		c.state.Readers[c.listener()] = ledger.Reader{Owed: true}
		return "", nil
	case agent.Stop:
		return c.onStop(ctx)
	case agent.SessionEnd:
		c.onSessionEnd()
		return "", nil
	}
	text, untold := c.unsentText(ctx)
	return text, errors.Join(err, untold)
}

// servesSession lets only the first of two hooks answer, where an agent has its
// own from outside the work tree and is a guest in another's as well.
func (c *call) servesSession() bool {
	if c.state.Hook == "" || c.state.Hook != c.hook && c.caller.IsSetUp(agent.Tree(c.repo.Root())) {
		c.state.Hook = c.hook
	}
	return c.state.Hook == c.hook
}

func (c *call) agentName() string { return c.caller.Profile().Name }
