package githook

import (
	"context"
	"time"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/app/sync"
)

func runJob(ctx context.Context, r *session.Repo, job string, args []string) error {
	switch {
	case job == session.JobPublish && len(args) == 2:
		return publishAfterPush(ctx, r, args[0], args[1])
	case job == session.JobIndex:
		return runAlone(ctx, r, job, buildIndex)
	case job == session.JobFilters:
		return runAlone(ctx, r, job, buildFilters)
	case job == session.JobFetch:
		return runAlone(ctx, r, job, fetchNotes)
	}
	return nil
}

// runAlone does nothing if the job is running already.
func runAlone(ctx context.Context, r *session.Repo, job string, work func(context.Context, *session.Session) error) error {
	lock := r.JobLock(job)
	defer func() { _ = lock.Close() }()
	if free, err := lock.TryLock(); !free && err == nil {
		return nil
	}
	return session.Do(ctx, r, func(s *session.Session) error { return work(ctx, s) })
}

func buildIndex(ctx context.Context, s *session.Session) error {
	if err := snapshot.Build(ctx, s); err != nil {
		return err
	}
	return updateNotesIfSetUp(ctx, s.Repo)
}

func buildFilters(ctx context.Context, s *session.Session) error {
	return snapshot.NewTracer(s).BuildFilters(ctx)
}

func fetchNotes(ctx context.Context, s *session.Session) error {
	limited, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	sync.FetchOthers(limited, s, sync.Unfetched(s), true)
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
