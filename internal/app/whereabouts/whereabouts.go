// Package whereabouts leads from decisions to their code and their commits, and
// from a file to its decisions.
package whereabouts

import (
	"context"
	"strings"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/app/story"
	"github.com/gitwhy/git-why/internal/git/forge"
	"github.com/gitwhy/git-why/internal/record/index"
)

// Request is documented as why.LocateRequest.
type Request struct {
	IDs                  []string
	Committed, SkipSpots bool
}

// Location is documented as why.Location.
type Location struct {
	ID     string
	Spots  []Spot
	Commit *story.Commit
}

// Locate returns a location for each id, in their order.
func Locate(ctx context.Context, r *session.Repo, request Request) ([]Location, error) {
	options := snapshot.Options{Need: index.SomeLines, Committed: request.Committed}
	return snapshot.With(ctx, r, options, func(s *snapshot.Snapshot) (_ []Location, err error) {
		entries := make([]*index.Entry, len(request.IDs))
		for i, id := range request.IDs {
			if entries[i], err = s.Find(id); err != nil {
				return nil, err
			}
		}
		locations, err := withCommits(ctx, s, entries)
		if err != nil || request.SkipSpots {
			return locations, err
		}
		var site forge.Site // the lines of the work tree have no address
		if request.Committed {
			site = forge.Of(s.Config, s.Refs.Branch, s.Settings.Forge)
		}
		return locations, addSpots(ctx, s, entries, site, locations)
	})
}

func withCommits(ctx context.Context, s *snapshot.Snapshot, entries []*index.Entry) ([]Location, error) {
	teller := story.NewTeller(s, s.NewTracer())
	quoted := map[string]*story.Commit{"": nil}
	locations := make([]Location, len(entries))
	for i, e := range entries {
		id := s.Present(e).Commit
		if _, known := quoted[id]; !known {
			c, err := teller.QuoteOnce(ctx, id, story.Short)
			if err != nil {
				return nil, err
			}
			quoted[id] = &c
		}
		locations[i] = Location{ID: e.ID, Commit: quoted[id]}
	}
	return locations, nil
}

// Name returns what the project is called: as its remote is, or else as its folder.
func Name(ctx context.Context, r *session.Repo) (string, error) {
	return session.With(ctx, r, func(s *session.Session) (string, error) {
		remote := forge.Name(forge.Home(s.Config, s.Refs.Branch))
		if strings.Trim(remote, ".") == "" { // a path such as ".." names nothing
			return forge.Name(s.Git.CommonDir), nil
		}
		return remote, nil
	})
}
