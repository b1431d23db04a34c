package sync

import (
	"context"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/transport"
)

// FetchOthers fetches the notes of remotes that need not be reachable.
func FetchOthers(ctx context.Context, s *session.Session, names []string, unattended bool) {
	for _, name := range names {
		other := transport.ForFetch(s.Reader.Reader, s.Config, name)
		other.Unattended = unattended
		if _, err := other.Fetch(ctx); err != nil {
			s.Warnf("%v", err)
		}
	}
}
