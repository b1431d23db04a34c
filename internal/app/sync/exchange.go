package sync

import (
	"context"
	"errors"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/notes"
)

// peer is a repository that has answered, and what it held.
type peer struct {
	transport.Remote
	state transport.State
}

// Exchange merges and publishes notes with each repository that a push to remote
// reaches. One that fails does not hold up the others, and the error names it.
// No lock is held while it waits for the network.
func Exchange(ctx context.Context, s *session.Session, remote string, unattended bool) (Result, error) {
	peers, unreachable := fetchPeers(ctx, s, remote, unattended)
	received, err := UpdateNotes(ctx, s.Repo)
	result := Result{Remote: remote, Received: received}
	if err != nil {
		return result, errors.Join(unreachable, err)
	}
	for _, p := range peers {
		err = errors.Join(err, publish(ctx, s, p, &result))
	}
	return result, errors.Join(unreachable, err)
}

func fetchPeers(ctx context.Context, s *session.Session, remote string, unattended bool) (peers []peer, failures error) {
	if remote == "" {
		return nil, nil
	}
	for _, target := range transport.ForPush(s.Reader.Reader, s.Config, remote) {
		target.Unattended = unattended
		state, err := target.Fetch(ctx)
		if err == nil {
			peers = append(peers, peer{target, state})
		}
		failures = errors.Join(failures, err)
	}
	return peers, failures
}

// publish adds to result what it has done.
func publish(ctx context.Context, s *session.Session, p peer, result *Result) error {
	if err := s.RereadRefs(ctx); err != nil {
		return err
	}
	local := s.Refs.IDs[notes.Ref]
	published, refused := p.Publish(ctx, s.Notes, local, p.state)
	result.Published = max(result.Published, published)
	if err := s.RereadRefs(ctx); err != nil {
		return errors.Join(refused, err)
	}
	if s.Refs.IDs[notes.Ref] == local && s.Refs.IDs[p.Ref] == p.state.Notes {
		return refused
	}
	// A retry has fetched more, or another tool's refspec has made the push move our ref.
	more, err := UpdateNotes(ctx, s.Repo)
	result.Received += more
	return errors.Join(refused, err)
}
