package why

import (
	"context"
	"io"

	"github.com/gitwhy/git-why/internal/app/githook"
)

// GitHook does what git-why does in the git hook of this name, given the
// hook's arguments and input. A name that it does not know is no error. The
// caller should let git go on whatever happens, and pass an error to
// [Repo.LogHookError].
func (r *Repo) GitHook(ctx context.Context, name string, args []string, stdin io.Reader) error {
	return githook.Run(ctx, &r.repo, name, args, stdin)
}

// LogHookError leaves the trace of a failure that a hook had to keep to itself,
// for [Repo.Status] to show.
func (r *Repo) LogHookError(hook string, err error) {
	r.repo.LogHookError(hook, err)
}
