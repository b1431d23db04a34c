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
)

// mostPlaces bounds the repositories that one event can open.
const mostPlaces = 6

// A place is a repository that an event concerns, and its share of that event.
type place struct {
	repo  *session.Repo
	event agent.Event
	// isHome is set for the one that the agent works from.
	isHome bool
}

// placesOf returns the repositories that hold a tool's files. For any other event
// it returns the one that the agent is in, or else those in the folders just below.
func placesOf(ctx context.Context, event agent.Event, options session.Options) ([]place, error) {
	dir := cmp.Or(event.Dir, ".")
	home, err := session.Open(ctx, dir, options)
	if err != nil && !errors.Is(err, gitx.ErrNoRepository) {
		return nil, err
	}
	var places []place
	if event.Kind == agent.Tool {
		places, err = holders(ctx, event, home, options)
		if len(event.Git) == 0 && !event.Relays || err != nil {
			return places, err
		}
	}
	roots := below(dir)
	if home != nil {
		roots = []string{home.Root()}
	}
	for _, root := range roots {
		if places, err = withPlace(ctx, places, root, event, home, options); err != nil {
			return places, err
		}
	}
	return places, nil
}

// holders returns a place for each repository that has some of a tool's files.
func holders(ctx context.Context, event agent.Event, home *session.Repo, options session.Options) (places []place, err error) {
	for _, path := range event.Paths() {
		if root := rootOf(path, home); root != "" {
			if places, err = withPlace(ctx, places, root, event, home, options); err != nil {
				return places, err
			}
		}
	}
	return places, nil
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

// withPlace adds the repository at root to places, unless it is there, or is
// none of the agent's business.
func withPlace(ctx context.Context, places []place, root string, event agent.Event, home *session.Repo, options session.Options) ([]place, error) {
	if len(places) == mostPlaces || slices.ContainsFunc(places, func(p place) bool { return p.repo.Root() == root }) {
		return places, nil
	}
	if home != nil && root == home.Root() {
		return append(places, place{home, event, true}), nil
	}
	r, err := session.Open(ctx, root, options)
	if errors.Is(err, gitx.ErrNoRepository) {
		return places, nil
	}
	if err != nil || !isNear(r, home, event.Dir) {
		return places, err
	}
	return append(places, place{r, event, false}), nil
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
