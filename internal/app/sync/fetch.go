package sync

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/notes"
)

// Unfetched lists the remotes whose notes "git fetch" has been told to leave alone.
func Unfetched(s *session.Session) []string {
	return slices.DeleteFunc(transport.Names(s.Config), func(name string) bool {
		return !slices.Contains(s.Config["remote."+name+".fetch"], "^"+notes.Ref)
	})
}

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
