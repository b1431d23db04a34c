package carry

import (
	"cmp"
	"context"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/lines/transfer"
)

// carryRecord returns r as the new commit inherits it, if it does.
func carryRecord(ctx context.Context, s *session.Session, w transfer.Rewrite, r decision.Record, m messages) (decision.Record, bool, error) {
	r.ID = cmp.Or(m.newIDs[r.ID], r.ID)
	isKept := m.after[r.ID] != nil || m.typed[r.Text]
	typedByHand := r.ID == decision.DeriveID(r.Text, m.old.Authored)
	if m.current.ID == "" || !isKept && typedByHand && w.Trust == transfer.Told && !w.Joined && m.reworded {
		return r, false, nil
	}
	if isKept || m.twins && (!w.Joined || len(w.Via) > 0) {
		w.Trust = transfer.Told
	}
	if r.Raw == "" && s.Config.Get("i18n.commitencoding") == "" { // another encoding may have garbled the trailers
		r.Body = corrected(r, m.before[r.ID], m.after[r.ID])
	}
	return w.Carry(ctx, s.Reader, r)
}
