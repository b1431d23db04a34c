package session

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/sys/proc"
)

// The jobs that run in a detached process, as "git-why hook JOB".
const (
	JobCatchUp = "catch-up"
	JobIndex   = "index"
	JobFilters = "filters"
	JobWords   = "words"
	JobFetch   = "fetch"
	JobPublish = "publish"
)

// StartJob starts a job, if there is a program to run it and a place for its
// results, and unless one that will do the same is waiting for its turn.
func (r *Repo) StartJob(job string, args ...string) {
	if r.Options.Executable == "" || os.MkdirAll(r.Private("cache"), 0o777) != nil || !isFree(r.nextLock(job, args)) {
		return
	}
	err := proc.Detach(r.Options.Executable, r.Git.Root, nil, append([]string{"hook", job}, args...)...)
	r.LogHookError(job, err)
}

// MarkPublishing notes that notes are about to follow a push, or that this has ended.
func (r *Repo) MarkPublishing(begun bool) {
	if begun {
		_ = atomicfile.WriteUnsynced(r.Private("cache", "publishing"), nil, 0o666) // else status is a moment too early
	} else {
		_ = disk.Remove(r.Private("cache", "publishing")) // else the mark expires
	}
}

// IsPublishing reports whether notes are following a push that began a moment ago.
func (r *Repo) IsPublishing() bool {
	mark, err := os.Stat(r.Private("cache", "publishing"))
	return err == nil && time.Since(mark.ModTime()) < 2*time.Minute
}

// JobRunning reports whether a job of this kind is at work in the clone.
func (r *Repo) JobRunning(kind string) bool {
	lock := r.jobLock(kind)
	defer func() { _ = lock.Close() }()
	free, err := lock.TryRLock()
	return !free && err == nil
}

// AwaitJob waits a while for the job of this kind that is at work,
// and reports whether there was one.
func (r *Repo) AwaitJob(ctx context.Context, kind string, limit time.Duration) (waited bool) {
	for deadline := time.Now().Add(limit); r.JobRunning(kind) && ctx.Err() == nil && time.Now().Before(deadline); waited = true {
		time.Sleep(10 * time.Millisecond)
	}
	return waited
}

// TakeTurn runs work once no other job of its kind is running in the clone. One
// job with these arguments may wait like this for each work tree. Any further one
// returns at once, because the one that waits has yet to look at what there is to do.
func (r *Repo) TakeTurn(ctx context.Context, kind string, args []string, work func() error) error {
	if err := os.MkdirAll(r.Private("cache"), 0o777); err != nil {
		return err
	}
	next := r.nextLock(kind, args)
	defer func() { _ = next.Close() }()
	if first, err := takePlace(ctx, next); !first {
		return err
	}
	running := r.jobLock(kind)
	defer func() { _ = running.Close() }()
	if _, err := running.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return err
	}
	_ = next.Close()
	return work()
}

// takePlace takes the lock unless another job has it. It tries again if the
// holder was only looking whether the lock is free.
func takePlace(ctx context.Context, lock *flock.Flock) (bool, error) {
	for ctx.Err() == nil {
		locked, err := lock.TryLock()
		if locked || err != nil || !isFree(lock) {
			return locked, err
		}
		time.Sleep(time.Millisecond)
	}
	return false, ctx.Err()
}

// isFree takes a shared lock, so that two who look do not see each other.
func isFree(lock *flock.Flock) bool {
	defer func() { _ = lock.Close() }()
	free, _ := lock.TryRLock() // an error means that the job could write nothing
	return free
}

func (r *Repo) jobLock(kind string) *flock.Flock {
	return flock.New(r.Private("cache", kind+".lock"), flock.SetPermissions(0o666))
}

func (r *Repo) nextLock(kind string, args []string) *flock.Flock {
	task := strings.Join(append([]string{r.Git.GitDir}, args...), "\x00")
	return r.jobLock(fmt.Sprintf("%s-next-%.6x", kind, sha256.Sum256([]byte(task))))
}
