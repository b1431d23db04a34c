package why

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/notes"
)

// Synced is the result of [Repo.Sync].
type Synced struct {
	// Remote is empty if the repository has none.
	Remote string `json:"remote"`
	// Received and Published count the notes that changed here and there.
	Received  int `json:"received"`
	Published int `json:"published"`
}

// Sync fetches the notes of a remote, merges them by id, gives a note to each
// commit that lacks one, and publishes the notes of the commits that the remote
// has. It never forces. Given no remote's name or URL, it fetches from all
// remotes and publishes where "git push" would.
func (r *Repo) Sync(ctx context.Context, remote string) (Synced, error) {
	result, err := in(ctx, r, func(s *session) (Synced, error) {
		names := transport.Names(s.config)
		if remote != "" && !slices.Contains(names, remote) && !strings.ContainsAny(remote, `/\:`) {
			return Synced{}, fmt.Errorf("no remote %q: \"git remote\" lists them", remote)
		}
		target := transport.ForPush(s.reader, s.config, cmp.Or(remote, transport.Default(s.config, s.refs.Branch)))
		if remote != "" {
			names = []string{remote}
		}
		s.fetchOthers(ctx, names, target.Ref, false)
		return s.exchange(ctx, target)
	})
	if err == nil {
		r.clearHookErrors()
	}
	return result, err
}

// fetchOthers fetches the notes of remotes that need not be reachable.
func (s *session) fetchOthers(ctx context.Context, names []string, exceptRef string, unattended bool) {
	for _, name := range names {
		if other := transport.ForFetch(s.reader, s.config, name); other.Ref != exceptRef {
			other.Unattended = unattended
			if _, err := other.Fetch(ctx); err != nil {
				s.warnf("%v", err)
			}
		}
	}
}

// exchange holds no lock while it waits for the network.
func (s *session) exchange(ctx context.Context, remote transport.Remote) (result Synced, err error) {
	var state transport.State
	var unreachable error
	if result.Remote = remote.Name; remote.Name != "" {
		state, unreachable = remote.Fetch(ctx)
	}
	result.Received, err = s.absorb(ctx)
	if err = errors.Join(unreachable, err); err != nil || remote.Name == "" {
		return result, err
	}
	if err := s.rereadRefs(ctx); err != nil {
		return result, err
	}
	local := s.refs.IDs[notes.Ref]
	result.Published, err = remote.Publish(ctx, s.notes, local, state)
	if s.rereadRefs(ctx) == nil && (s.refs.IDs[notes.Ref] != local || s.refs.IDs[remote.Ref] != state.Notes) {
		// A retry has fetched more, or another tool's refspec has made the push move our ref.
		more, absorbErr := s.absorb(ctx)
		result.Received, err = result.Received+more, errors.Join(err, absorbErr)
	}
	return result, err
}

// absorb brings the local notes up to date with the queue, the fetched notes
// and the history. It returns how many notes the fetched ones changed.
func (r *Repo) absorb(ctx context.Context) (int, error) {
	return write(ctx, r, commandPatience, func(s *session) (int, error) {
		if _, err := s.settle(ctx); err != nil {
			return 0, err
		}
		before := s.refs.IDs[notes.Ref]
		if err := s.writeNotes(ctx, nil, s.fetchedTips()...); err != nil {
			return 0, err
		}
		received, err := s.notes.Changed(before, s.refs.IDs[notes.Ref])
		return len(received), errors.Join(err, s.mend(ctx, false))
	})
}

// adopt gives a clone that is being set up its notes: those of the remotes, if
// fetch is set, and those that its commits carry as trailers.
func (r *Repo) adopt(ctx context.Context, fetch bool) error {
	_, err := in(ctx, r, func(s *session) (int, error) {
		if fetch {
			s.fetchOthers(ctx, transport.Names(s.config), "", false)
		}
		return r.absorb(ctx)
	})
	if err == nil {
		r.clearHookErrors()
	}
	return err
}
