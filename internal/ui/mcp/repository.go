package mcp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/why"
)

// where is part of every tool's input.
type where struct {
	Repository string `json:"repository,omitempty" jsonschema:"The folder to work from, if that is not where you were started and no path says so."`
}

func (w where) folder() string { return w.Repository }

// open gives c the repository that holds the first path of in, or else the one
// that the call is made from.
func (s Server) open(ctx context.Context, in input, c *call) error {
	dir, err := filepath.Abs(from(s.Dir, in.folder()))
	if err != nil {
		return err
	}
	c.paths = in.paths()
	c.repo, err = why.Open(ctx, dir, s.Options)
	if holder := s.holder(ctx, dir, c.paths); holder != nil && (c.repo == nil || !contains(c.repo, holder)) {
		c.repo, c.paths = holder, lists.Map(c.paths, func(path string) string { return from(dir, path) })
		return nil
	}
	if errors.Is(err, gitx.ErrNoRepository) {
		// Its own advice, to change folder or to make a repository, is for a person.
		return fmt.Errorf(`%w: %q; give a path inside a repository, or name one with "repository"`, gitx.ErrNoRepository, dir)
	}
	return err
}

// holder returns nil if the first path lies in no repository that can be opened.
// The call then fails in the one that it is made from, which says why.
func (s Server) holder(ctx context.Context, dir string, paths []string) *why.Repo {
	if len(paths) == 0 || paths[0] == "" {
		return nil
	}
	folder := from(dir, paths[0])
	for !isFolder(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	repo, _ := why.Open(ctx, folder, s.Options)
	return repo
}

// contains reports whether inner is outer or lies in it. The SDK finds its own way there.
func contains(outer, inner *why.Repo) bool {
	path, err := filepath.Rel(outer.Root(), inner.Root())
	return err == nil && filepath.IsLocal(path)
}

func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
