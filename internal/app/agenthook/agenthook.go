// Package agenthook does the work of the coding agents' hooks, and prepares the
// launch of an agent.
package agenthook

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/app/session"
)

// Run answers one call of an agent's hook. See why.AgentHook.
func Run(ctx context.Context, hook string, input []byte, options session.Options) ([]byte, error) {
	caller, err := registry.Caller(hook, input, os.Getenv)
	if err != nil {
		return nil, err
	}
	event, err := caller.ParseEvent(input)
	event.Read = slices.DeleteFunc(event.Read, func(r agent.Reading) bool { return !isFile(r.Path) })
	if err != nil || event.Kind == agent.Ignored || event.Kind == agent.Tool && isIdle(event) {
		return nil, err
	}
	places, err := placesOf(ctx, event, options)
	var text string
	for _, p := range places {
		// One message has the same room, however many repositories share it.
		c := &call{hook: hook, caller: caller, event: event, place: p, shares: len(places)}
		more, failure := c.respond(ctx)
		err = errors.Join(err, failure)
		if event.Kind != agent.Stop || text == "" {
			text += more
		}
	}
	switch {
	case text == "":
		return nil, err
	case event.Kind == agent.Stop:
		return caller.Continue(event, text), err
	}
	return caller.Tell(event, text), err
}

// isIdle reports whether a tool did nothing that is worth starting git for.
func isIdle(event agent.Event) bool {
	return len(event.Read)+len(event.Edited) == 0 && !event.Relays && !slices.ContainsFunc(event.Git, leavesWork)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
