// Package agenthook does the work of the coding agents' hooks, and prepares the
// launch of an agent.
package agenthook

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
	"github.com/gitwhy/git-why/internal/app/session"
)

// Run answers one call of an agent's hook. See why.AgentHook.
func Run(ctx context.Context, agent string, input []byte, options session.Options) ([]byte, error) {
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
	}
	if err != nil {
		return nil, err
	}
	catchUpErr := catchUpAfter(ctx, r, event)
	reply, err := session.With(ctx, r, func(s *session.Session) ([]byte, error) { return respond(ctx, s, event) })
	return reply, errors.Join(catchUpErr, err)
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
func openFor(ctx context.Context, event agents.Event, options session.Options) (*session.Repo, error) {
	r, err := session.Open(ctx, cmp.Or(event.Dir, "."), options)
	if err != nil || event.Kind != agents.Tool {
		return r, err
	}
	if owner, _, err := r.Owner(ctx, slices.Concat(event.Edited, event.Read)); err == nil {
		return owner, nil
	}
	return r, nil
}
