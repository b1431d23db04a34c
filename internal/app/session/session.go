package session

import (
	"context"
	"fmt"
	"time"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/record/sources"
	"github.com/gitwhy/git-why/notes"
)

// Session is the repository as one call of the SDK sees it.
type Session struct {
	*Repo
	Config   gitx.Config
	Settings settings.Settings
	// Misconfigured says which settings could not be read.
	Misconfigured []error
	Refs          history.Refs
	Now           time.Time
	Reader        *anchor.Reader
	Notes         *notes.Store
	Queue         pending.Queue

	// dropped is the id of a decision that this call has discarded.
	dropped string
	warned  map[string]bool
}

// begin reads the configuration and the refs.
func (r *Repo) begin(ctx context.Context) (*Session, error) {
	s := &Session{Repo: r, Now: time.Now(), Queue: pending.NewQueue(r.Git), warned: map[string]bool{}}
	var err error
	if s.Config, err = r.Git.Config(ctx); err != nil {
		return nil, err
	}
	if s.Refs, err = history.ReadRefs(ctx, r.Git); err != nil {
		return nil, err
	}
	for _, ref := range s.Refs.Broken {
		s.Warnf(`%s is not a commit, so its notes do not count; "git why status" says how to mend that`, ref)
	}
	s.Settings, s.Misconfigured = settings.Load(r.Git.Root, s.Config)
	s.Reader = anchor.NewReader(history.NewReader(ctx, r.Git))
	s.Reader.Partial = history.IsPartial(s.Config)
	s.Notes = notes.NewStore(r.Git, s.Reader.Objects)
	return s, nil
}

// With runs work in a session of its own.
func With[T any](ctx context.Context, r *Repo, work func(*Session) (T, error)) (result T, err error) {
	s, err := r.begin(ctx)
	if err != nil {
		return result, err
	}
	defer s.Reader.Close()
	return work(s)
}

// Do is [With] for work that has no result.
func Do(ctx context.Context, r *Repo, work func(*Session) error) error {
	_, err := With(ctx, r, func(s *Session) (struct{}, error) { return struct{}{}, work(s) })
	return err
}

// Warnf passes a warning on, once.
func (s *Session) Warnf(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if s.Options.Warn != nil && !s.warned[message] {
		s.warned[message] = true
		s.Options.Warn(message)
	}
}

// FetchedTips returns the notes of every remote, as last fetched.
func (s *Session) FetchedTips() (tips []string) {
	for _, ref := range s.Refs.Under("refs/notes/") {
		if sources.IsFetched(ref) {
			tips = append(tips, s.Refs.IDs[ref])
		}
	}
	return tips
}

// RereadRefs is for after git has fetched or pushed.
func (s *Session) RereadRefs(ctx context.Context) error {
	refs, err := history.ReadRefs(ctx, s.Git)
	if err == nil {
		s.Refs = refs
	}
	return err
}
