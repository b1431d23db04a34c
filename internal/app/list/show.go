package list

import (
	"context"
	"errors"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
)

// Show returns the decision that an id, or a unique prefix of one, names.
func Show(ctx context.Context, r *session.Repo, id string) (decision.Decision, error) {
	return snapshot.With(ctx, r, snapshot.Options{Need: index.SomeLines}, func(s *snapshot.Snapshot) (decision.Decision, error) {
		e, err := s.Find(id)
		if err != nil {
			return decision.Decision{}, err
		}
		shown, err := s.PresentAll(ctx, []*index.Entry{e})
		if err != nil {
			return decision.Decision{}, err
		}
		return shown[0], nil
	})
}

// Complete returns the newest decisions whose ids begin with prefix, for a
// completion menu. It does not look whether they are stale, and returns nothing
// rather than wait for the index to be built.
func Complete(ctx context.Context, r *session.Repo, prefix string) ([]decision.Decision, error) {
	const most = 200
	found, err := snapshot.With(ctx, r, snapshot.Options{Hurried: true}, func(s *snapshot.Snapshot) (found []decision.Decision, _ error) {
		for ref := range s.Index.Newest() {
			if strings.HasPrefix(ref.ID, strings.ToLower(prefix)) {
				found = append(found, s.Present(s.Index.Entry(ref.ID)))
				if len(found) == most {
					break
				}
			}
		}
		return found, nil
	})
	if errors.Is(err, index.ErrUnbuilt) {
		err = nil
	}
	return found, err
}
