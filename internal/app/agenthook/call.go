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
	event agents.Event
	state *ledger.Session
	// log gathers what goes into the ledger.
	log []ledger.Event
}

func respond(ctx context.Context, s *session.Session, event agents.Event) (reply []byte, err error) {
	c := &call{Session: s, event: event}
	handle := func(state *ledger.Session) (err error) {
		c.state = state
		reply, err = c.handle(ctx)
		return err
	}
	err = s.Ledger().Update(ctx, event.Agent, event.Session, handle)
	if c.state == nil {
		// With nowhere to write, the agent still gets its decisions.
		err = errors.Join(err, handle(&ledger.Session{Readers: map[string]ledger.Reader{}}))
		return reply, err
	}
	return reply, errors.Join(err, s.Ledger().Append(c.log...), s.Ledger().MarkFired(event.Agent, s.Now))
}

func (c *call) handle(ctx context.Context) ([]byte, error) {
	if c.state.Turn.Began.IsZero() {
		c.state.Turn.Began = c.Now
	}
	var err error
	switch c.event.Kind {
	case agents.SessionStart:
		err = c.onSessionStart()
	case agents.SubagentStart:
		c.onSubagentStart()
	case agents.SubagentEnd:
		c.state.Delegate = ""
		return nil, nil
	case agents.Prompt:
		err = c.onPrompt()
	case agents.Tool:
		err = c.onTool()
	case agents.Stop:
		return c.onStop(ctx)
	case agents.SessionEnd:
		c.onSessionEnd()
		return nil, nil
	}
	text, untold := c.unsentText(ctx)
	return c.event.Tell(text), errors.Join(err, untold)
}
