package why

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/ledger"
)

// AgentHook does what git-why does in a hook of the coding agent "claude",
// "codex" or "gemini". It takes what the agent sent, which also says where the
// repository is, and returns what to send back, if anything. Outside a
// repository it does nothing.
//
// The reply is good even if there is an error. The caller should let the agent
// go on whatever happens, and pass an error to [Repo.LogHookError].
func AgentHook(ctx context.Context, agent string, input []byte, options Options) (reply []byte, err error) {
	if err := checkAgent(agent); err != nil {
		return nil, err
	}
	event, err := agents.ParseEvent(agent, input)
	event.Read = slices.DeleteFunc(event.Read, func(path string) bool { return !isFile(path) })
	if err != nil || event.Kind == agents.Ignored || event.Kind == agents.Tool && isIdle(event) {
		return nil, err
	}
	r, err := openFor(ctx, event, options)
	if errors.Is(err, gitx.ErrNoRepository) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	caughtUp := r.catchUpAfter(ctx, event)
	reply, err = in(ctx, r, func(s *session) ([]byte, error) { return s.agentHook(ctx, event) })
	return reply, errors.Join(caughtUp, err)
}

func checkAgent(name string) error {
	if !agents.Known(name) {
		return fmt.Errorf("no agent %q: use one of %s", name, strings.Join(agents.Names(), ", "))
	}
	return nil
}

// isIdle reports whether a tool did nothing that is worth starting git for.
func isIdle(event agents.Event) bool {
	return len(event.Read)+len(event.Edited) == 0 && !slices.ContainsFunc(event.Git, leavesWork)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// openFor opens the repository that the agent is in or, if a tool's files all
// lie in a repository within that one, the inner one.
func openFor(ctx context.Context, event agents.Event, options Options) (*Repo, error) {
	r, err := Open(ctx, cmp.Or(event.Dir, "."), options)
	if err != nil || event.Kind != agents.Tool {
		return r, err
	}
	if owner, _, err := r.owner(ctx, slices.Concat(event.Edited, event.Read)); err == nil {
		return owner, nil
	}
	return r, nil
}

// agentCall is one event of one of an agent's sessions.
type agentCall struct {
	*session
	event agents.Event
	state *ledger.Session
	// log gathers what goes into the ledger.
	log []ledger.Event
}

func (s *session) agentHook(ctx context.Context, event agents.Event) (reply []byte, err error) {
	call := &agentCall{session: s, event: event}
	handle := func(state *ledger.Session) (err error) {
		call.state = state
		reply, err = call.handle(ctx)
		return err
	}
	if err = s.ledger().Update(ctx, event.Agent, event.Session, handle); call.state == nil {
		// With nowhere to write, the agent still gets its decisions.
		err = errors.Join(err, handle(&ledger.Session{Readers: map[string]ledger.Reader{}}))
		return reply, err
	}
	return reply, errors.Join(err, s.ledger().Append(call.log...), s.ledger().MarkFired(event.Agent, s.now))
}

func (c *agentCall) handle(ctx context.Context) ([]byte, error) {
	if c.state.Turn.Began.IsZero() {
		c.state.Turn.Began = c.now
	}
	var err error
	switch c.event.Kind {
	case agents.SessionStart:
		err = c.started()
	case agents.SubagentStart:
		c.dispatched()
	case agents.SubagentEnd:
		c.state.Delegate = ""
		return nil, nil
	case agents.Prompt:
		err = c.prompted()
	case agents.Tool:
		err = c.edited()
	case agents.Stop:
		return c.stopped(ctx)
	case agents.SessionEnd:
		c.ended()
		return nil, nil
	}
	text, untold := c.news(ctx)
	return c.event.Tell(text), errors.Join(err, untold)
}

// catchUpAfter does the work of the git hooks that an agent's commands may have
// skipped, as all of Gemini's do, and moves in what a sandbox has spooled.
func (r *Repo) catchUpAfter(ctx context.Context, event agents.Event) error {
	moved := slices.ContainsFunc(event.Git, makesCommits)
	if event.Kind != agents.Stop && !slices.ContainsFunc(event.Git, leavesWork) {
		return nil
	}
	if queued := r.noteQueued(); !queued && !moved {
		return nil
	}
	_, err := write(ctx, r, hookPatience, func(s *session) (struct{}, error) {
		_, err := s.settle(ctx)
		if err == nil && moved && !s.rebasing() {
			err = s.mend(ctx, true)
		}
		return struct{}{}, err
	})
	return err
}

func makesCommits(gitCommand string) bool {
	return slices.Contains([]string{"commit", "merge", "pull", "rebase", "cherry-pick", "revert", "am"}, gitCommand)
}

func leavesWork(gitCommand string) bool { return gitCommand == "why" || makesCommits(gitCommand) }
