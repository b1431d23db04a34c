// Package session holds what every workflow starts from: a [Repo], which is a
// place on disk, and a [Session], which is its state as one call sees it.
package session

import (
	"context"
	"path/filepath"

	"github.com/gitwhy/git-why/gitx"
)

// Options says how the caller wants to hear of things. See why.Options.
type Options struct {
	Warn       func(message string)
	Progress   Progress
	Executable string
}

// Progress is told how far a long task has come.
type Progress interface {
	Advance(task string, done int)
	Finish(task string)
}

// Repo is one work tree. It holds no state, and so can be kept and shared.
type Repo struct {
	Git     *gitx.Repo
	Options Options
}

// Open finds the repository that dir is in.
func Open(ctx context.Context, dir string, options Options) (*Repo, error) {
	git, err := gitx.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	return &Repo{Git: git, Options: options}, nil
}

// Progress tells the caller how far a task has come, or with -1 that it has ended.
func (r *Repo) Progress(task string, done int) {
	switch {
	case r.Options.Progress == nil:
	case done < 0:
		r.Options.Progress.Finish(task)
	default:
		r.Options.Progress.Advance(task, done)
	}
}

// Root returns the top folder of the work tree.
func (r *Repo) Root() string { return r.Git.Root }

// Private returns the path of a file that all work trees of the clone share.
func (r *Repo) Private(names ...string) string {
	return filepath.Join(append([]string{r.Git.CommonDir, "why"}, names...)...)
}

// InTree returns the absolute form of a path from the root.
func (r *Repo) InTree(path string) string {
	return filepath.Join(r.Git.Root, filepath.FromSlash(path))
}
