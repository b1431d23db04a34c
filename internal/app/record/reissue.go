package record

import (
	"context"

	"github.com/gitwhy/git-why/internal/sys/lists"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// reissue returns the items that store a new body wherever the decision is.
func reissue(ctx context.Context, s *session.Session, old current, r decision.Record, files []string) (items []pending.Item, where string, err error) {
	if old.lost {
		return reattach(ctx, s, r, files)
	}
	for _, it := range old.queued {
		it.Record.Body = r.Body
		where = "Changed; it is still pending."
		if len(files) > 0 && it.IsNewDecision() {
			if it, err = chooseCommit(ctx, s, r, Note{Files: files, Next: true}, history.Identity{}); err != nil {
				return nil, "", err
			}
			if where, err = describe(ctx, s, it); err != nil {
				return nil, "", err
			}
			files = nil
		}
		items = append(items, it)
	}
	committed, err := reissueNotes(ctx, s, old.Entry, r, files)
	if err != nil {
		return nil, "", err
	}
	if len(committed) > 0 {
		where = correctedIn(committed)
	}
	items = append(items, committed...)
	if len(items) == 0 {
		return nil, "", errBeyondCutOff
	}
	return items, where, nil
}

func correctedIn(notes []pending.Item) string {
	return "Corrected in the note on " + phrase.Short(notes[len(notes)-1].Commit) + "; the commit stays as it is."
}

func committedCopies(e *index.Entry) []index.Copy {
	return lists.Filter(e.Copies, func(c index.Copy) bool { return c.Commit != "" })
}

// reissueNotes returns an item for each commit of e. The last one gains files.
func reissueNotes(ctx context.Context, s *session.Session, e *index.Entry, r decision.Record, files []string) (items []pending.Item, err error) {
	held, err := carry.HeldBack(ctx, s, []*index.Entry{e})
	if err != nil {
		return nil, err
	}
	for _, c := range committedCopies(e) {
		if c.Guess && held[e.ID] != "" && len(files) == 0 {
			c = e.StrandedOn()[0] // a correction must not publish a guess
		}
		it := s.NewItem(r)
		it.Commit = c.Commit
		it.Record.Anchors, it.Record.Placement = c.Record.Anchors, c.Record.Placement
		if len(files) > 0 && c.Commit == snapshot.LastCommit(e) {
			if it.Record, err = widen(s, it.Record, c, files); err != nil {
				return nil, err
			}
		}
		items = append(items, it)
	}
	return items, nil
}

// widen anchors r to further files of the commit that c is on.
func widen(s *session.Session, r decision.Record, c index.Copy, files []string) (decision.Record, error) {
	sc, err := readScope(s, files, c.Commit)
	if err != nil {
		return r, err
	}
	if r.Placement.Elsewhere { // its paths would now claim the lines of this commit
		r.Files, r.Placement.Elsewhere = nil, false
	}
	wider, err := anchorOn(s, r, sc, c.Commit)
	wider.Files = append(wider.Files, r.Files...)
	wider.Globs = append(wider.Globs, r.Globs...)
	return wider, err
}
