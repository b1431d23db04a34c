package why

import (
	"context"
	"errors"
	"maps"
	"strings"

	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// need says what a question needs of the index.
type need struct {
	// renames is for questions about a path.
	renames bool
	// hurried is for hooks. Rather than read much history, ask then starts a
	// process to do so, and fails with [index.ErrUnbuilt].
	hurried bool
	// stored leaves out what is not in git yet.
	stored bool
}

// ask runs question with s.ix set to the index, which then includes the pending
// decisions, caught up in memory. If the cache turns out to be damaged, it
// rebuilds it and runs question again, so question must change nothing.
func (s *session) ask(ctx context.Context, n need, question func() error) error {
	for retried := false; ; retried = true {
		if err := s.openIndex(ctx, n); err != nil {
			return err
		}
		s.judged = nil
		err := s.assumePending(ctx, n)
		if err == nil {
			err = question()
		}
		if !s.ix.Damaged() {
			s.ix.Close()
			return err
		}
		if s.ix.Discard(); retried {
			return errors.New("the cache is damaged: remove the folder " + s.private("cache"))
		}
	}
}

// answer is [session.ask] in a session of its own.
func answer[T any](ctx context.Context, r *Repo, n need, question func(*session) (T, error)) (T, error) {
	return in(ctx, r, func(s *session) (result T, err error) {
		err = s.ask(ctx, n, func() (err error) {
			result, err = question(s)
			return err
		})
		return result, err
	})
}

func (s *session) openIndex(ctx context.Context, n need) (err error) {
	options := index.Options{Dir: s.private("cache"), Renames: n.renames, Hurried: n.hurried, Progress: s.progress}
	s.ix, err = index.Open(ctx, s.reader, s.refs, options)
	if errors.Is(err, index.ErrNotes) {
		s.warnf("%v; answering from commit messages alone", err)
		refs := s.refs
		refs.IDs = maps.Clone(refs.IDs)
		maps.DeleteFunc(refs.IDs, func(ref, _ string) bool {
			return strings.HasPrefix(ref, "refs/notes/") || strings.HasPrefix(ref, "refs/why/")
		})
		s.ix, err = index.Open(ctx, s.reader, refs, options)
	}
	if errors.Is(err, index.ErrUnbuilt) || err == nil && s.ix.Behind {
		s.background(jobIndex)
	}
	return err
}

func (s *session) progress(task string, done int) {
	switch {
	case s.options.Progress == nil:
	case done < 0:
		s.options.Progress.Finish(task)
	default:
		s.options.Progress.Advance(task, done)
	}
}

func (s *session) assumePending(ctx context.Context, n need) error {
	if s.queued = nil; n.stored || s.past {
		return nil
	}
	outcome, err := s.catchUp(ctx)
	if err != nil {
		return err
	}
	assumed := index.Assumed{Notes: outcome.Notes, Exported: s.beyondCutOff()}
	for _, it := range outcome.Queued {
		assumed.Queued = append(assumed.Queued, it.Record)
	}
	s.queued = outcome.Queued
	return s.ix.Assume(ctx, assumed)
}

// catchUp works out where the pending decisions belong, and stores nothing.
func (s *session) catchUp(ctx context.Context) (pending.Outcome, error) {
	items, damaged := s.queue.List()
	for _, d := range damaged {
		s.warnf("%v; mend or remove the file", d)
	}
	outcome, err := pending.CatchUp(ctx, s.reader, s.refs, items)
	if err == nil {
		err = outcome.CatchUpFor(ctx, s.reader, s.refs, s.queue.Others())
	}
	return outcome, err
}

// warnOfDamage tells of the first few records and settings that cannot be read.
func (s *session) warnOfDamage() {
	const most = 3
	for _, err := range s.misconfigured {
		s.warnf("%v", err)
	}
	n := 0
	for damage := range s.ix.Damages() {
		if n++; n > most {
			break
		}
		s.warnf("%s", damage.Text)
	}
}
