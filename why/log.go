package why

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/index"
)

// Filter selects decisions. Its zero value selects all that are in force.
type Filter struct {
	// Paths are files, folders or patterns. Files are followed through renames.
	Paths []string
	// Since leaves out what was recorded earlier.
	Since time.Time
	// All includes the decisions that are no longer in force.
	All bool
	// SkipStale leaves Stale unset. Finding it out reads the code, and is most
	// of the cost of a long list.
	SkipStale bool
}

// Log yields the decisions that filter selects, newest first. An error ends it.
func (r *Repo) Log(ctx context.Context, filter Filter) iter.Seq2[decision.Decision, error] {
	return func(yield func(decision.Decision, error) bool) {
		owner, paths, err := r.owner(ctx, filter.Paths)
		if filter.Paths = paths; err == nil {
			sent := map[string]bool{} // in case the question is asked again
			_, err = answer(ctx, owner, need{renames: len(paths) > 0}, func(s *session) (struct{}, error) {
				return struct{}{}, s.log(ctx, filter, sent, yield)
			})
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(decision.Decision{}, err)
		}
	}
}

var errStopped = errors.New("the caller has stopped reading")

// log works in growing batches, so that the first screen comes at once.
func (s *session) log(ctx context.Context, filter Filter, sent map[string]bool, yield func(decision.Decision, error) bool) error {
	s.warnOfDamage()
	refs, err := s.selected(ctx, filter)
	for size := 32; len(refs) > 0 && err == nil && !s.ix.Damaged(); size = min(4*size, 2048) {
		batch := refs[:min(size, len(refs))]
		refs = refs[len(batch):]
		var decisions []decision.Decision
		if decisions, err = s.presentList(ctx, s.entries(batch), filter.SkipStale); err != nil || s.ix.Damaged() {
			break
		}
		for _, d := range decisions {
			if !sent[d.ID] && !yield(d, nil) {
				return errStopped
			}
			sent[d.ID] = true
		}
	}
	return err
}

func (s *session) selected(ctx context.Context, filter Filter) ([]index.Ref, error) {
	paths, err := s.paths(filter.Paths)
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if err == nil {
		paths, err = s.withMatches(ctx, paths)
	}
	refs := slices.DeleteFunc(s.aboutOrMovedTo(paths), func(ref index.Ref) bool {
		return !filter.All && !ref.InForce(s.now) || ref.Date().Before(filter.Since)
	})
	return refs, err
}

// Show returns the decision that an id, or a unique prefix of one, names.
func (r *Repo) Show(ctx context.Context, id string) (decision.Decision, error) {
	return answer(ctx, r, need{}, func(s *session) (decision.Decision, error) {
		e, err := s.find(id)
		if err != nil {
			return decision.Decision{}, err
		}
		shown, err := s.presentAll(ctx, []*index.Entry{e})
		return shown[0], err
	})
}

// Complete returns the newest decisions whose ids begin with prefix, for a
// completion menu. It does not look whether they are stale, and returns nothing
// rather than wait for the index to be built.
func (r *Repo) Complete(ctx context.Context, prefix string) ([]decision.Decision, error) {
	const most = 200
	found, err := answer(ctx, r, need{hurried: true}, func(s *session) (found []decision.Decision, _ error) {
		for ref := range s.ix.Newest() {
			if strings.HasPrefix(ref.ID, strings.ToLower(prefix)) {
				if found = append(found, s.present(s.ix.Entry(ref.ID))); len(found) == most {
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
