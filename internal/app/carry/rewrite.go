package carry

import (
	"context"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/trailer"
)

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
	olds := lists.Map(rewrites, func(w transfer.Rewrite) history.Commit { return all.commits[w.Old] })
	all.records = recordsToCarry(ctx, s, olds, all.notes)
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
			if !ok {
				continue
			}
			carried = append(carried, record)
			if err := announceAgain(s, record, m); err != nil {
				return nil, err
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
