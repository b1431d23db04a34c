package status

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/notes"
	"github.com/gitwhy/git-why/trailer"
)

// missingRecord is a record that a remote's note on commit lacks, or has in an outdated form.
type missingRecord struct {
	decision.Record
	commit   string
	outdated bool
	// derived is set if the commit was made elsewhere, and every clone works the record
	// out for itself: from the trailers, or from a note on an earlier form of the commit.
	derived bool
}

// findMissing returns, by id, what a sync would add to the notes of remote.
func findMissing(ctx context.Context, s *snapshot.Snapshot, remote transport.Remote, local string, held []string) (map[string]missingRecord, error) {
	unwritten := unwrittenNotes(s, held)
	changed, err := s.Notes.Changed(s.Refs.IDs[remote.Ref], cmp.Or(local, s.Refs.IDs[remote.Ref]))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", index.ErrNotes, err)
	}
	commits, err := remote.Has(ctx, slices.AppendSeq(changed, maps.Keys(unwritten)))
	if err != nil {
		return nil, err
	}
	ours, err := s.Notes.Read(commits, local)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", index.ErrNotes, err)
	}
	theirs, err := s.Notes.Read(commits, seenTips(s, remote)...)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", index.ErrNotes, err)
	}
	known, err := s.Reader.Lookup(ctx, commits...)
	if err != nil {
		return nil, err
	}
	missing := map[string]missingRecord{}
	for _, commit := range commits {
		addMissing(missing, known[commit], ours[commit]+"\n\n"+unwritten[commit], theirs[commit])
	}
	return missing, markDerived(ctx, s, remote, missing, known)
}

func markDerived(ctx context.Context, s *snapshot.Snapshot, remote transport.Remote, missing map[string]missingRecord, commits map[string]history.Commit) error {
	if len(missing) == 0 {
		return nil
	}
	moves, err := s.Reader.Reflog(ctx, "HEAD")
	if err != nil {
		return err
	}
	madeHere := map[string]bool{}
	for _, move := range lists.Filter(moves, history.Move.Made) {
		madeHere[move.Commit] = true
	}
	for id, m := range missing {
		if madeHere[m.commit] {
			continue
		}
		if m.derived, err = isDerived(s, remote, m, commits[m.commit]); err != nil {
			return err
		}
		missing[id] = m
	}
	return nil
}

func isDerived(s *snapshot.Snapshot, remote transport.Remote, m missingRecord, commit history.Commit) (bool, error) {
	isTrailer := func(r decision.Record) bool { return r.Text == m.Text && r.Revision == m.Revision }
	if m.Author == "" && slices.ContainsFunc(trailer.ParseMessage(commit.Message).Records, isTrailer) {
		return true, nil
	}
	earlier := s.Index.Entry(m.ID).StrandedCommits()
	if len(earlier) == 0 {
		return false, nil
	}
	texts, err := s.Notes.Read(earlier, seenTips(s, remote)...)
	for _, text := range texts {
		if r, found := recordsByID(commit, text)[m.ID]; found && r.Revision == m.Revision && r.Placement == m.Placement {
			return true, nil
		}
	}
	return false, err
}

func seenTips(s *snapshot.Snapshot, remote transport.Remote) []string {
	return lists.Map(remote.SeenIn, func(ref string) string { return s.Refs.IDs[ref] })
}

// unwrittenNotes returns, by commit, the records that only a sync would bring to
// a remote: no hook has put them in a note, and no trailer carries them.
func unwrittenNotes(s *snapshot.Snapshot, held []string) map[string]string {
	unwritten := map[string]string{}
	maps.Copy(unwritten, s.Unwritten)
	for e := range s.Index.Unnoted() {
		for _, c := range e.Copies {
			isHeld := c.Guess && slices.Contains(held, e.ID)
			if c.Unnoted() && !c.Has(index.InMessage) && !isHeld {
				unwritten[c.Commit] += "\n" + trailer.Format(c.Record)
			}
		}
	}
	return unwritten
}

func addMissing(missing map[string]missingRecord, commit history.Commit, ours, theirs string) {
	published := recordsByID(commit, theirs)
	for id, r := range recordsByID(commit, ours, theirs) {
		old, found := published[id]
		if !found || trailer.Format(old) != trailer.Format(r) {
			missing[id] = missingRecord{Record: r, commit: commit.ID, outdated: found}
		}
	}
}

// recordsByID returns the records that these notes on commit hold between them.
func recordsByID(commit history.Commit, texts ...string) map[string]decision.Record {
	records := map[string]decision.Record{}
	for _, r := range trailer.ParseNote(notes.Merge(texts...)).Records {
		if r.ID == "" {
			r.ID = decision.DeriveID(r.Text, commit.Authored)
		}
		records[r.ID] = r
	}
	return records
}
