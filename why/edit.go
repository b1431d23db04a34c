package why

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// Edit is a correction to a decision. A nil field stays as it is.
type Edit struct {
	Text, Because           *string
	Rejected                *[]decision.Rejection
	Constraints, Supersedes *[]string
	// Expires removes the expiry if it points to the zero time.
	Expires *time.Time
	// Files replace those of a pending decision, and add to those of one that
	// is committed.
	Files       []string
	AllowSecret bool
}

// Edit corrects a decision under its id. It rewrites no commit: the note gets a
// higher revision, which wins over the trailers.
func (r *Repo) Edit(ctx context.Context, id string, edit Edit) (Recorded, error) {
	return write(ctx, r, commandPatience, func(s *session) (Recorded, error) {
		e, err := s.lookUp(ctx, id)
		if err != nil {
			return Recorded{}, err
		}
		record, err := s.revise(ctx, e, edit)
		if err != nil {
			return Recorded{}, err
		}
		items, where, err := s.reissue(ctx, e, record, edit.Files)
		if err == nil {
			err = s.enqueue(ctx, items...)
		}
		if err != nil {
			return Recorded{}, err
		}
		return s.report(ctx, e.ID, where)
	})
}

// lookUp finds a decision that is about to be changed.
func (s *session) lookUp(ctx context.Context, id string) (e *index.Entry, err error) {
	_, _ = s.settle(ctx) // what cannot be written now is assumed, and written later
	err = s.ask(ctx, need{}, func() (err error) {
		e, err = s.find(id)
		return err
	})
	return e, err
}

func (s *session) revise(ctx context.Context, e *index.Entry, edit Edit) (r decision.Record, err error) {
	if e.Raw != "" {
		return r, fmt.Errorf("the decision %q was written by a newer git-why: upgrade to edit it", e.ID)
	}
	r = e.Record
	r.Revision++
	r.Author, r.Date = e.Recorded()
	assign(&r.Text, edit.Text)
	assign(&r.Because, edit.Because)
	assign(&r.Rejected, edit.Rejected)
	assign(&r.Constraints, edit.Constraints)
	if edit.Expires != nil {
		r.Expires = day(*edit.Expires)
	}
	if edit.Supersedes != nil && !slices.Equal(*edit.Supersedes, r.Supersedes) {
		if r.Supersedes, err = s.resolveIDs(ctx, *edit.Supersedes); err != nil {
			return r, err
		}
		if slices.Contains(r.Supersedes, r.ID) {
			return r, fmt.Errorf("the decision %q cannot supersede itself", r.ID)
		}
	}
	return r, vet(&r, edit.AllowSecret)
}

func assign[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// reissue returns the items that store a new body wherever the decision is.
func (s *session) reissue(ctx context.Context, e *index.Entry, r decision.Record, files []string) (items []pending.Item, where string, err error) {
	for _, it := range s.queued {
		if it.Record.ID != r.ID {
			continue
		}
		if it.Record.Body, where = r.Body, "Changed; it is still pending."; len(files) > 0 && it.Waiting() {
			it, err = s.aim(ctx, r, Note{Files: files, Next: true}, history.Identity{})
			files, where = nil, s.describe(ctx, it)
		}
		items = append(items, it)
	}
	for _, c := range e.Copies {
		if c.Commit == "" || err != nil {
			continue
		}
		it := s.newItem(r)
		if it.Commit, it.Record.Anchors = c.Commit, c.Record.Anchors; len(files) > 0 && c.Commit == lastCommit(e) {
			it.Record, err = s.widen(ctx, it.Record, c, files)
		}
		items, where = append(items, it), "Corrected in the note on "+phrase.Short(c.Commit)+"; the commit stays as it is."
	}
	if len(items) == 0 && err == nil {
		err = errors.New("the decision's commit lies beyond this shallow clone: run \"git fetch --unshallow\" first")
	}
	return items, where, err
}

func lastCommit(e *index.Entry) (commit string) {
	for _, c := range e.Copies {
		if c.Commit != "" {
			commit = c.Commit
		}
	}
	return commit
}

// widen anchors r to further files of the commit that c is on.
func (s *session) widen(ctx context.Context, r decision.Record, c index.Copy, files []string) (decision.Record, error) {
	sc, err := s.scope(files, c.Commit)
	if err != nil {
		return r, err
	}
	wider, err := s.anchorOn(ctx, r, sc, c.Commit)
	wider.Files, wider.Globs = append(wider.Files, r.Files...), append(wider.Globs, r.Globs...)
	return wider, err
}
