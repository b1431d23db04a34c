package carry

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/notes"
	"github.com/gitwhy/git-why/trailer"
)

func carryRecord(ctx context.Context, s *session.Session, carried map[string]string, w transfer.Rewrite, r decision.Record, commits map[string]history.Commit) error {
	old := commits[w.Old]
	newCommit := commits[w.New]
	kept := trailer.ParseMessage(newCommit.Message).Records
	isKept := slices.ContainsFunc(kept, func(k decision.Record) bool { return k.ID == r.ID || k.ID == "" && k.Text == r.Text })
	typedByHand := r.ID == decision.DeriveID(r.Text, old.Authored)
	if newCommit.ID == "" || !isKept && typedByHand && w.Trust == transfer.Told && !w.Joined && wasReworded(old, kept) {
		return nil
	}
	if isKept || newCommit.IsTwin(old) && (!w.Joined || len(w.Via) > 0) {
		w.Trust = transfer.Told
	}
	if r.Raw == "" && s.Config.Get("i18n.commitencoding") == "" { // another encoding may have garbled the trailers
		r.Body = corrected(r, trailer.ParseMessage(old.Message).Records, kept)
	}
	r, ok, err := w.Carry(ctx, s.Reader, r)
	if ok {
		AddNote(carried, w.New, r)
	}
	return err
}

// idAfter returns the id under which a record goes on. One typed by hand has a
// new id once its author date changes, if post-commit has noted it under that.
func idAfter(id string, old, newCommit history.Commit, newNote string) string {
	for _, kept := range trailer.ParseMessage(newCommit.Message).Records {
		if kept.ID != "" || id != decision.DeriveID(kept.Text, old.Authored) {
			continue
		}
		if derived := decision.DeriveID(kept.Text, newCommit.Authored); strings.Contains(newNote, derived) {
			return derived
		}
	}
	return id
}

// wasReworded reports whether an amended message has a record typed by hand
// that the old one lacked, which then replaces those that are gone.
func wasReworded(old history.Commit, kept []decision.Record) bool {
	before := trailer.ParseMessage(old.Message).Records
	return slices.ContainsFunc(kept, func(k decision.Record) bool {
		return k.ID == "" && !slices.ContainsFunc(before, func(b decision.Record) bool { return b.Text == k.Text })
	})
}

// recordsOf merges what a commit's note and message say.
func recordsOf(c history.Commit, note string) []decision.Record {
	if c.ID == "" {
		return nil
	}
	records := trailer.ParseNote(note).Records
	noted := len(records)
	var merged strings.Builder
	for _, r := range append(records, trailer.ParseMessage(c.Message).Records...) {
		if i := slices.IndexFunc(records[:noted], func(n decision.Record) bool { return n.Text == r.Text }); r.ID == "" && i >= 0 {
			r.ID = records[i].ID
		}
		if r.ID == "" {
			r.ID = decision.DeriveID(r.Text, c.Authored)
		}
		merged.WriteString(trailer.Format(r) + "\n")
	}
	return trailer.ParseNote(notes.Merge(merged.String())).Records
}
