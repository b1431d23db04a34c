// Package why records why code exists, and answers from that record.
//
// It is the whole of git-why without a user interface: it never prints, exits
// or reads a terminal. Each call looks at the repository afresh, so a [Repo]
// can be kept for long, and used from several goroutines.
//
// Its structs are its own, and no aliases, so that no internal type becomes public.
//
// Paths given to it are absolute or relative to the folder that was opened.
// Paths that it returns lead from the root of the work tree, with slashes.
package why

import (
	"context"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/whereabouts"
)

// Options says how the caller wants to hear of things. Its zero value is silent.
type Options struct {
	// Warn receives what went wrong without failing the call, such as a
	// damaged note. The text may quote the repository, so escape it.
	Warn func(message string)
	// Progress hears of work that may take long.
	Progress Progress
	// Executable is the path of the git-why program, which hooks call and
	// which does work in the background. Without it no process is left running.
	Executable string
}

// Progress is told how far a long task has come.
type Progress interface {
	// Advance reports that task has got through done items.
	Advance(task string, done int)
	// Finish reports that task has ended.
	Finish(task string)
}

func (o Options) internal() session.Options {
	return session.Options{Warn: o.Warn, Progress: o.Progress, Executable: o.Executable}
}

// Repo is the record of one work tree.
type Repo struct {
	repo session.Repo
}

// Open finds the repository that dir is in. It needs no set-up, no write access
// and no network. Outside a work tree the error is [gitx.ErrNoRepository].
func Open(ctx context.Context, dir string, options Options) (*Repo, error) {
	repo, err := session.Open(ctx, dir, options.internal())
	if err != nil {
		return nil, err
	}
	return &Repo{repo: *repo}, nil
}

// Name returns what the project is called: as its remote is, or else as its folder.
func (r *Repo) Name(ctx context.Context) (string, error) {
	return whereabouts.Name(ctx, &r.repo)
}

// Root returns the top folder of the work tree.
func (r *Repo) Root() string {
	return r.repo.Root()
}
