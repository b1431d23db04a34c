package agenthook

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// inWorkTree returns an agent's path from the root, and whether it is this repository's.
func (c *call) inWorkTree(name string) (path string, isOwn bool) {
	path, err := c.Path(name)
	return path, err == nil && !slices.Contains(strings.Split(path, "/"), ".git") && rootOf(name, c.repo) == c.repo.Root()
}

// editedFiles passes over the words of a shell command that name no file.
func (c *call) editedFiles(ctx context.Context) (files []string, err error) {
	const most = 200
	var paths []string
	for _, name := range c.event.Edited {
		if path, isOwn := c.inWorkTree(name); isOwn {
			paths = lists.AddOnce(paths, path)
		}
	}
	for _, path := range paths {
		more, err := c.filesAt(ctx, path)
		if err != nil {
			return nil, err
		}
		files = append(files, more...)
	}
	return lists.Unique(files[:min(len(files), most)]), nil
}

// filesAt returns path if it is a file or was one in HEAD. For a folder that has
// been removed, it returns the files that were in it.
func (c *call) filesAt(ctx context.Context, path string) ([]string, error) {
	if info, err := os.Lstat(c.InTree(path)); err == nil && info.IsDir() {
		return nil, nil
	} else if err == nil {
		return []string{path}, nil
	}
	existed, wasFolder, err := c.Stat(path, c.Refs.Head)
	switch {
	case err != nil || !existed:
		return nil, err
	case !wasFolder:
		return []string{path}, nil
	}
	files, err := c.Reader.FilesBySize(ctx, c.Refs.Head, path)
	return lists.Map(files, func(f history.SizedFile) string { return f.Path }), err
}
