package carry

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// announceAgain has the next message repeat a record that a clone without notes must
// not miss, if a rewrite has dropped its trailers, as "commit --amend -m" does.
func announceAgain(s *session.Session, r decision.Record, m messages) error {
	wasDropped := m.before[r.ID] != nil && m.after[r.ID] == nil
	if !wasDropped || !pending.MustTravel(r) || s.Settings.Trailers == settings.TrailersOff {
		return nil
	}
	it := s.NewItem(r).AsPassenger()
	if queued, _ := s.Queue.List(); slices.ContainsFunc(queued, it.SharesFile) { // readers report the damaged ones
		return nil
	}
	return s.Queue.Put(it)
}
