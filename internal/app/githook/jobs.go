package githook

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/search"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/app/sync"
	"github.com/gitwhy/git-why/internal/sys/proc"
)

// The time limits of jobs.
const (
	localLimit   = 30 * time.Minute
	networkLimit = 10 * time.Minute
)

func runJob(ctx context.Context, r *session.Repo, job string, args []string) error {
	r = &session.Repo{Git: r.Git} // a job starts no other
	switch {
	case job == session.JobPublish && len(args) > 1:
		return publishAfterPush(ctx, r, args[0], args[1:])
	case job == session.JobCatchUp:
		err := runAlone(ctx, r, job, localLimit, storeWaiting)
		return errors.Join(err, runAlone(ctx, r, session.JobIndex, localLimit, buildIndex))
	case job == session.JobIndex:
		return runAlone(ctx, r, job, localLimit, buildIndex)
	case job == session.JobFilters:
		return runAlone(ctx, r, job, localLimit, buildFilters)
	case job == session.JobWords:
		return runAlone(ctx, r, job, localLimit, search.BuildIndex)
	case job == session.JobFetch:
		return runAlone(ctx, r, job, networkLimit, func(ctx context.Context, s *session.Session) error { return fetchNotes(ctx, s, args) }, args...)
	}
	return nil
}

// runAlone runs work when it is the turn of this job among those of its kind.
func runAlone(ctx context.Context, r *session.Repo, kind string, limit time.Duration, work func(context.Context, *session.Session) error, args ...string) error {
	waiting, cancel := context.WithTimeout(ctx, 2*limit)
	defer cancel()
	err := r.TakeTurn(waiting, kind, args, func() error {
		return proc.Limit{Clock: limit}.Run(ctx, func(ctx context.Context) error {
			return session.Do(ctx, r, func(s *session.Session) error { return work(ctx, s) })
		})
	})
	if errors.Is(err, proc.ErrOverLimit) || errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("it was not done within %.0f minutes", limit.Minutes())
	}
	return err
}

func storeWaiting(ctx context.Context, s *session.Session) error {
	_, err := session.Write(ctx, s.Repo, func(s *session.Session) (map[string]string, error) { return carry.CatchUp(ctx, s) })
	return err
}

func buildIndex(ctx context.Context, s *session.Session) error {
	if err := snapshot.Build(ctx, s); err != nil {
		return err
	}
	return updateNotesIfSetUp(ctx, s.Repo)
}

func buildFilters(ctx context.Context, s *session.Session) error {
	return s.NewTracer().BuildFilters(ctx)
}

func fetchNotes(ctx context.Context, s *session.Session, remotes []string) error {
	sync.FetchOthers(ctx, s, remotes, true)
	return updateNotesIfSetUp(ctx, s.Repo)
}

// updateNotesIfSetUp writes nothing in a clone that is only being read.
func updateNotesIfSetUp(ctx context.Context, r *session.Repo) error {
	if !r.HasHookStamp() {
		return nil
	}
	_, err := sync.UpdateNotes(ctx, r)
	return err
}
