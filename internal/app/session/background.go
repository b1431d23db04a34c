package session

import (
	"os"

	"github.com/gofrs/flock"

	"github.com/gitwhy/git-why/internal/sys/proc"
)

// The jobs that run in a detached process, as "git-why hook JOB".
const (
	JobIndex   = "index"
	JobFilters = "filters"
	JobFetch   = "fetch"
	JobPublish = "publish"
)

// StartJob starts a job, if there is a program to run it and a place for its results.
func (r *Repo) StartJob(job string, args ...string) {
	if r.Options.Executable == "" || os.MkdirAll(r.Private("cache"), 0o777) != nil {
		return
	}
	if job != JobPublish && !r.canStart(job) {
		return
	}
	err := proc.Detach(r.Options.Executable, r.Git.Root, nil, append([]string{"hook", job}, args...)...)
	r.LogHookError(job, err)
}

func (r *Repo) canStart(job string) bool {
	lock := r.JobLock(job)
	defer func() { _ = lock.Close() }()
	free, _ := lock.TryLock() // an error means that the job could write nothing
	return free
}

// JobLock returns the lock that a job holds while it runs.
func (r *Repo) JobLock(job string) *flock.Flock {
	return flock.New(r.Private("cache", job+".lock"), flock.SetPermissions(0o666))
}
