// Package sync exchanges notes with remotes.
package sync

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/notes"
)

// Result is documented as why.Synced.
type Result struct {
	Remote    string
	Received  int
	Published int
}

// Run fetches the notes of a remote, merges them by id, gives a note to each
// commit that lacks one, and publishes the notes of the commits that the remote
// has. It never forces. Given no remote's name or URL, it fetches from all
// remotes and publishes where "git push" would.
func Run(ctx context.Context, r *session.Repo, remote string) (Result, error) {
	result, err := session.With(ctx, r, func(s *session.Session) (Result, error) {
		names := transport.Names(s.Config)
		if remote != "" && !slices.Contains(names, remote) && !strings.ContainsAny(remote, `/\:`) {
			return Result{}, fmt.Errorf("no remote %q: \"git remote\" lists them", remote)
		}
		if remote == "" {
			remote = transport.Default(s.Config, s.Refs.Branch)
		} else {
			names = []string{remote}
		}
		FetchOthers(ctx, s, slices.DeleteFunc(names, func(name string) bool { return name == remote && pushesWhereItFetches(s, name) }), false)
		return Exchange(ctx, s, remote, false)
	})
	if err == nil {
		r.ClearHookErrors()
	}
	return result, err
}

// pushesWhereItFetches reports whether [Exchange] fetches what "git fetch" would.
func pushesWhereItFetches(s *session.Session, name string) bool {
	fetched := transport.ForFetch(s.Reader.Reader, s.Config, name)
	return slices.ContainsFunc(transport.ForPush(s.Reader.Reader, s.Config, name), func(r transport.Remote) bool { return r.Ref == fetched.Ref })
}

// UpdateNotes brings the local notes up to date with the queue, the fetched notes
// and the history. It returns how many notes the fetched ones changed.
func UpdateNotes(ctx context.Context, r *session.Repo) (int, error) {
	return session.Write(ctx, r, func(s *session.Session) (int, error) {
		if _, err := carry.CatchUp(ctx, s); err != nil {
			return 0, err
		}
		before := s.Refs.IDs[notes.Ref]
		if err := carry.WriteNotes(ctx, s, nil, s.FetchedTips()...); err != nil {
			return 0, err
		}
		received, err := s.Notes.Changed(before, s.Refs.IDs[notes.Ref])
		return len(received), errors.Join(err, carry.BackfillNotes(ctx, s, false))
	})
}

// Initialize gives a clone that is being set up its notes: those of the remotes, if
// fetch is set, and those that its commits carry as trailers.
func Initialize(ctx context.Context, r *session.Repo, fetch bool) error {
	_, err := session.With(ctx, r, func(s *session.Session) (int, error) {
		if fetch {
			FetchOthers(ctx, s, transport.Names(s.Config), false)
		}
		return UpdateNotes(ctx, r)
	})
	if err == nil {
		r.ClearHookErrors()
	}
	return err
}
