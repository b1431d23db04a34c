package agenthook

import (
	"context"
	"errors"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/ledger"
	"github.com/gitwhy/git-why/internal/app/session"
)

// call is one event of one of an agent's sessions.
type call struct {
	*session.Session
	caller agent.Agent
	event  agent.Event
	state  *ledger.Session
	// log gathers what goes into the ledger.
	log []ledger.Event
}

func respond(ctx context.Context, s *session.Session, caller agent.Agent, event agent.Event) (reply []byte, err error) {
	c := &call{Session: s, caller: caller, event: event}
	handle := func(state *ledger.Session) (err error) {
		c.state = state
		reply, err = c.handle(ctx)
		return err
	}
	err = s.Ledger().Update(ctx, c.agentName(), event.Session, handle)
	if c.state == nil {
		// With nowhere to write, the agent still gets its decisions.
		err = errors.Join(err, handle(&ledger.Session{Readers: map[string]ledger.Reader{}}))
		return reply, err
	}
	return reply, errors.Join(err, s.Ledger().Append(c.log...), s.Ledger().MarkFired(c.agentName(), s.Now))
}

func (c *call) handle(ctx context.Context) ([]byte, error) {
	if c.state.Turn.Began.IsZero() {
		c.state.Turn.Began = c.Now
	}
	var err error
	switch c.event.Kind {
	case agent.SessionStart:
		err = c.onSessionStart()
	case agent.SubagentStart:
		c.onSubagentStart()
	case agent.SubagentEnd:
		c.state.Delegate = ""
		return nil, nil
	case agent.Prompt:
		err = c.onPrompt()
	case agent.Tool:
		err = c.onTool()
	case agent.Stop:
		return c.onStop(ctx)
	case agent.SessionEnd:
		c.onSessionEnd()
		return nil, nil
	}
	text, untold := c.unsentText(ctx)
	if text == "" {
		return nil, errors.Join(err, untold)
	}
	return c.caller.Tell(c.event, text), errors.Join(err, untold)
}

func (c *call) agentName() string { return c.caller.Profile().Name }
