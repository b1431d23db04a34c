// Package agenthook does the work of the coding agents' hooks, and prepares the
// launch of an agent.
package agenthook

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/app/session"
)

// Run answers one call of an agent's hook. See why.AgentHook.
func Run(ctx context.Context, name string, input []byte, options session.Options) ([]byte, error) {
	caller, err := registry.Find(name)
	if err != nil {
		return nil, err
	}
	event, err := caller.ParseEvent(input)
	event.Read = slices.DeleteFunc(event.Read, func(path string) bool { return !isFile(path) })
	if err != nil || event.Kind == agent.Ignored || event.Kind == agent.Tool && isIdle(event) {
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
	reply, err := session.With(ctx, r, func(s *session.Session) ([]byte, error) { return respond(ctx, s, caller, event) })
	return reply, errors.Join(catchUpErr, err)
}

// isIdle reports whether a tool did nothing that is worth starting git for.
func isIdle(event agent.Event) bool {
	return len(event.Read)+len(event.Edited) == 0 && !slices.ContainsFunc(event.Git, leavesWork)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// openFor opens the repository that the agent is in or, if a tool's files all
// lie in a repository within that one, the inner one.
func openFor(ctx context.Context, event agent.Event, options session.Options) (*session.Repo, error) {
	r, err := session.Open(ctx, cmp.Or(event.Dir, "."), options)
	if err != nil || event.Kind != agent.Tool {
		return r, err
	}
	if owner, _, err := r.Owner(ctx, slices.Concat(event.Edited, event.Read)); err == nil {
		return owner, nil
	}
	return r, nil
}
