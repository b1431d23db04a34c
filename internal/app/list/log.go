// Package list lists decisions, and shows one.
package list

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Filter selects decisions. See why.Filter.
type Filter struct {
	Paths     []string
	Since     time.Time
	Author    string
	Stale     bool
	All       bool
	SkipStale bool
}

// Log yields the decisions that filter selects, newest first. An error ends it.
func Log(ctx context.Context, r *session.Repo, filter Filter) iter.Seq2[decision.Decision, error] {
	return func(yield func(decision.Decision, error) bool) {
		err := stream(ctx, r, filter, yield)
		if err != nil && !errors.Is(err, errStopped) {
			yield(decision.Decision{}, err)
		}
	}
}

func stream(ctx context.Context, r *session.Repo, filter Filter, yield func(decision.Decision, error) bool) error {
	owner, paths, err := r.Owner(ctx, filter.Paths)
	if err != nil {
		return err
	}
	filter.Paths = paths
	filter.SkipStale = filter.SkipStale && !filter.Stale
	sent := map[string]bool{} // in case the snapshot is read again
	_, err = snapshot.With(ctx, owner, snapshot.Options{Need: filter.need()}, func(s *snapshot.Snapshot) (struct{}, error) {
		return struct{}{}, log(ctx, s, filter, sent, yield)
	})
	return err
}

func (f Filter) need() index.Need {
	switch {
	case len(f.Paths) > 0:
		return index.AllLines
	case f.SkipStale:
		return index.NoLines
	}
	return index.SomeLines
}

func (f Filter) isByAuthor(e *index.Entry) bool {
	author, _ := e.Recorded()
	return f.Author == "" || strings.Contains(strings.ToLower(author), strings.ToLower(f.Author))
}

var errStopped = errors.New("the caller has stopped reading")

// log works in growing batches, so that the first screen comes at once.
func log(ctx context.Context, s *snapshot.Snapshot, filter Filter, sent map[string]bool, yield func(decision.Decision, error) bool) error {
	s.WarnOfDamage()
	refs, err := selected(ctx, s, filter)
	for size := 32; len(refs) > 0 && err == nil && !s.Index.Damaged(); size = min(4*size, 2048) {
		batch := refs[:min(size, len(refs))]
		refs = refs[len(batch):]
		var decisions []decision.Decision
		if decisions, err = s.PresentList(ctx, lists.Filter(s.Entries(batch), filter.isByAuthor), filter.SkipStale); err != nil || s.Index.Damaged() {
			break
		}
		for _, d := range decisions {
			if !sent[d.ID] && (d.Stale || !filter.Stale) && !yield(d, nil) {
				return errStopped
			}
			sent[d.ID] = true
		}
	}
	return err
}

func selected(ctx context.Context, s *snapshot.Snapshot, filter Filter) ([]index.Ref, error) {
	paths, err := s.Paths(filter.Paths)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	refs, err := s.About(ctx, paths...)
	if err == nil {
		err = s.WarnOfUnknown(ctx, paths)
	}
	refs = slices.DeleteFunc(refs, func(ref index.Ref) bool {
		return !filter.All && !ref.InForce(s.Now) || ref.Date().Before(filter.Since)
	})
	return refs, err
}
