package carry

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/trailer"
)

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

// AfterRewrite carries the records of rewritten or copied commits to the new
// ones. The old notes stay, as other branches and clones may still need them.
func AfterRewrite(ctx context.Context, s *session.Session, rewrites []transfer.Rewrite) error {
	inherited, err := inheritedNotes(ctx, s, rewrites)
	if err != nil || len(inherited) == 0 {
		return err
	}
	return writeOrQueueNotes(ctx, s, inherited)
}

// rewritten holds the commits on both sides of a rewrite and their notes, and
// the records of the old ones. All are keyed by commit.
type rewritten struct {
	commits map[string]history.Commit
	notes   map[string]string
	records map[string][]decision.Record
}

func readRewritten(ctx context.Context, s *session.Session, rewrites []transfer.Rewrite) (all rewritten, err error) {
	var ids []string
	for _, w := range rewrites {
		ids = append(ids, w.Old, w.New)
	}
	commits, err := s.Reader.Present(ctx, ids)
	if err != nil {
		return all, err
	}
	all.commits = map[string]history.Commit{}
	for _, c := range commits {
		all.commits[c.ID] = c
	}
	if all.notes, err = readNotes(s, ids); err != nil {
		return all, err
	}
	all.records = map[string][]decision.Record{}
	for _, w := range rewrites {
		all.records[w.Old] = recordsOf(all.commits[w.Old], all.notes[w.Old])
	}
	completeVague(ctx, s, all.records)
	return all, nil
}

// inheritedNotes returns the notes that the new commits inherit.
func inheritedNotes(ctx context.Context, s *session.Session, rewrites []transfer.Rewrite) (map[string]string, error) {
	all, err := readRewritten(ctx, s, rewrites)
	if err != nil {
		return nil, err
	}
	inherited := map[string]string{}
	for _, w := range rewrites {
		if rest := trailer.ParseNote(all.notes[w.Old]).Rest; len(rest) > 0 && gitCopiesNotes(s) {
			inherited[w.New] += strings.Join(rest, "\n") + "\n"
		}
		if len(all.records[w.Old]) == 0 {
			continue
		}
		m := compareMessages(all.commits[w.Old], all.commits[w.New], all.notes[w.New])
		var carried []decision.Record
		for _, record := range all.records[w.Old] {
			record, ok, err := carryRecord(ctx, s, w, record, m)
			if err != nil {
				return nil, err
			}
			if ok && anchor.IsVague(record.Anchors) {
				record.Anchors = notedAnchors(all.notes[w.New], record)
			}
			if ok {
				carried = append(carried, record)
			}
		}
		AddNote(inherited, w.New, carried...)
	}
	return inherited, nil
}

// notedAnchors prefers what a note says of r to what trailers alone have said. The
// queue has written that note if the old commit was gone before it got its own.
func notedAnchors(note string, r decision.Record) decision.Anchors {
	for _, noted := range trailer.ParseNote(note).Records {
		if noted.ID == r.ID && !anchor.IsVague(noted.Anchors) {
			return noted.Anchors
		}
	}
	return r.Anchors
}
