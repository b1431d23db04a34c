package agenthook

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/setup"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// mostPlaces bounds the repositories that one event can open.
const mostPlaces = 6

// A place is a repository that an event concerns.
type place struct {
	repo *session.Repo
	// isHome is set for the one that the agent works from.
	isHome bool
}

// placesOf returns the repositories that hold a tool's files. For any other event
// it returns the one that the agent is in, or else those in the folders just below.
func placesOf(ctx context.Context, event agent.Event, options session.Options) ([]place, error) {
	home, err := session.Open(ctx, cmp.Or(event.Dir, "."), options)
	if err != nil && !errors.Is(err, gitx.ErrNoRepository) {
		return nil, err
	}
	var places []place
	for _, root := range rootsOf(event, home) {
		if len(places) == mostPlaces || slices.ContainsFunc(places, func(p place) bool { return p.repo.Root() == root }) {
			continue
		}
		if home != nil && root == home.Root() {
			places = append(places, place{home, true})
			continue
		}
		r, err := session.Open(ctx, root, options)
		if err != nil && !errors.Is(err, gitx.ErrNoRepository) {
			return places, err
		}
		if err == nil && isNear(r, home, event.Dir) {
			places = append(places, place{r, false})
		}
	}
	return places, nil
}

// rootsOf returns the work trees that may be an event's places, each once. Home is
// nil if the agent is in none.
func rootsOf(event agent.Event, home *session.Repo) (roots []string) {
	if event.Kind == agent.Tool {
		for _, path := range event.Paths() {
			if root := rootOf(path, home); root != "" {
				roots = lists.AddOnce(roots, root)
			}
		}
		if len(event.Git) == 0 && !event.Relays {
			return roots
		}
	}
	if home != nil {
		return lists.AddOnce(roots, home.Root())
	}
	return lists.Unique(append(roots, below(cmp.Or(event.Dir, "."))...))
}

// rootOf returns the top of the innermost work tree that has path. It also knows
// that of near, which may have its repository elsewhere, or be spelled in another way.
func rootOf(path string, near *session.Repo) string {
	root := session.RootAbove(path)
	if near == nil {
		return root
	}
	if _, err := near.Relative(path); err != nil {
		return root
	}
	if inner, err := near.Relative(root); err == nil && inner != "." {
		return root
	}
	return near.Root()
}

// isNear keeps us out of a repository that the agent merely looks into, such as
// that of a package manager.
func isNear(r, home *session.Repo, dir string) bool {
	if home != nil {
		dir = home.Root()
	}
	path, err := filepath.Rel(session.ResolveLinks(dir), r.Root())
	return err == nil && filepath.IsLocal(path) || home != nil && home.Git.CommonDir == r.Git.CommonDir || setup.WasRun(r)
}

// below returns the work trees that lie directly in dir, or none if they are many.
func below(dir string) (roots []string) {
	entries, _ := os.ReadDir(dir) // what cannot be listed has none
	for _, entry := range entries {
		if folder := filepath.Join(dir, entry.Name()); session.IsRoot(folder) {
			roots = append(roots, session.ResolveLinks(folder))
		}
	}
	if len(roots) > mostPlaces {
		return nil
	}
	return roots
}
