package githook

import (
	"context"
	"os"
	"time"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/sys/proc"
)

// budget returns how long a hook may keep git waiting. What is done at once
// depends on processor time, and so not on what else the machine is doing. The
// clock only guards against a git or a disk that hangs.
func budget() proc.Limit {
	own, err := time.ParseDuration(os.Getenv("GIT_WHY_HOOK_BUDGET"))
	if err != nil {
		own = 100 * time.Millisecond
	}
	return proc.Limit{Processor: own, Clock: 10 * own}
}

// withinBudget runs work, and gives it up with [proc.ErrOverLimit] past the
// budget. With no program to leave the rest to, there is no budget.
func withinBudget(ctx context.Context, r *session.Repo, work func(context.Context) error) error {
	if r.Options.Executable == "" {
		return work(ctx)
	}
	return budget().Run(ctx, work)
}

// withinReason runs a whole hook. It bounds the few short steps around the
// budgeted work, in case git or the disk hangs in one of them.
func withinReason(ctx context.Context, r *session.Repo, hook func(context.Context) error) error {
	if r.Options.Executable == "" {
		return hook(ctx)
	}
	proc.KeepFiles()
	return proc.Limit{Clock: budget().Clock + 5*time.Second}.Run(ctx, hook)
}
