package record

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Correction is a change to a decision. See why.Edit.
type Correction struct {
	Text, Because           *string
	Rejected                *[]decision.Rejection
	Constraints, Supersedes *[]string
	Links                   *[]string
	Expires                 *time.Time
	Files                   []string
	Only                    []string
	Commit                  string
	AllowSecret             bool
}

// Edit corrects a decision under its id. It rewrites no commit: the note gets a
// higher revision, which wins over the trailers.
func Edit(ctx context.Context, r *session.Repo, id string, edit Correction) (Result, error) {
	return session.Write(ctx, r, func(s *session.Session) (Result, error) {
		old, err := lookUpAnywhere(ctx, s, id)
		if err != nil {
			return Result{}, err
		}
		record, err := revise(ctx, s, old.Entry, edit)
		if err != nil {
			return Result{}, err
		}
		p, err := planEdit(ctx, s, old, record, edit)
		if err != nil {
			return Result{}, err
		}
		return p.store(ctx, s)
	})
}

func planEdit(ctx context.Context, s *session.Session, old current, r decision.Record, edit Correction) (p plan, err error) {
	p.id = old.ID
	if edit.Commit == "" && len(edit.Only) == 0 {
		p.items, p.where, err = reissue(ctx, s, old, r, edit.Files)
	} else {
		p.items, p.where, err = rescope(ctx, s, old, r, edit)
		p.replaced = lists.Filter(old.queued, func(it pending.Item) bool { return it.Commit == "" && !it.Record.Placement.Kept })
	}
	if err != nil {
		return p, err
	}
	if len(old.decision.Commits) == 0 || len(p.replaced) > 0 || !slices.Equal(r.Supersedes, old.Supersedes) {
		p.announceSupersession(s)
	}
	if edit.Links != nil {
		p.advice = adviseOnLinks(r.Links)
	}
	return p, nil
}

func revise(ctx context.Context, s *session.Session, e *index.Entry, edit Correction) (r decision.Record, err error) {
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
	assign(&r.Links, edit.Links)
	if edit.Expires != nil {
		r.Expires = day(*edit.Expires)
	}
	if edit.Supersedes != nil && !slices.Equal(*edit.Supersedes, r.Supersedes) {
		if r.Supersedes, err = resolveIDs(ctx, s, *edit.Supersedes); err != nil {
			return r, err
		}
		if slices.Contains(r.Supersedes, r.ID) {
			return r, fmt.Errorf("the decision %q cannot supersede itself", r.ID)
		}
	}
	return r, validate(&r, edit.AllowSecret)
}

func assign[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
