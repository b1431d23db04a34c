package carry

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/notes"
	"github.com/gitwhy/git-why/trailer"
)

// recordsToCarry returns, by commit, all that is known of the records of commits
// that were rewritten or taken back. Texts holds their notes.
func recordsToCarry(ctx context.Context, s *session.Session, commits []history.Commit, texts map[string]string) map[string][]decision.Record {
	records := map[string][]decision.Record{}
	for _, c := range commits {
		records[c.ID] = recordsOf(c, texts[c.ID])
	}
	completeVague(ctx, s, records)
	return records
}

// recordsOf merges what a commit's note and message say.
func recordsOf(c history.Commit, note string) []decision.Record {
	if c.ID == "" {
		return nil
	}
	records := trailer.ParseNote(note).Records
	idByText := map[string]string{}
	for _, r := range records {
		idByText[r.Text] = cmp.Or(idByText[r.Text], r.ID)
	}
	var merged strings.Builder
	for _, r := range append(records, trailer.ParseMessage(c.Message).Records...) {
		r.ID = cmp.Or(r.ID, idByText[r.Text], decision.DeriveID(r.Text, c.Authored))
		merged.WriteString(trailer.Format(r) + "\n")
	}
	return trailer.ParseNote(notes.Merge(merged.String())).Records
}

// completeVague finds the lines of records whose trailers went through an
// earlier rewrite that ran no hook, and so left their notes behind.
func completeVague(ctx context.Context, s *session.Session, records map[string][]decision.Record) {
	var vague []*decision.Record
	for _, all := range records {
		for i, r := range all {
			if anchor.IsVague(r.Anchors) || slices.ContainsFunc(r.Files, lacksPrints) {
				vague = append(vague, &all[i])
			}
		}
	}
	if len(vague) == 0 {
		return
	}
	complete, err := snapshot.Read(ctx, s, snapshot.Options{Hurried: true, Stored: true}, func(snap *snapshot.Snapshot) ([]decision.Record, error) {
		return lists.Map(vague, func(r *decision.Record) decision.Record { return snap.Index.Entry(r.ID).Complete(*r) }), nil
	})
	if err != nil && !errors.Is(err, index.ErrUnbuilt) {
		s.LogHookError("post-rewrite", err) // the records still go on, as they are
	}
	for i, r := range complete {
		*vague[i] = r
	}
}

func lacksPrints(f decision.File) bool { return len(f.Spans) > 0 && len(f.Prints) == 0 }
