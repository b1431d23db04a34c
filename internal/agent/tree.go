package agent

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/text/jsonedit"
)

// Tree is the root of a work tree.
type Tree string

const maxLinks = 40

var errOutside = errors.New("a symlink leads out of the work tree")

// read returns where name leads, and the content there: nil for no file.
func (t Tree) read(name string) (path string, content []byte, err error) {
	if path, err = t.resolve(name); err != nil {
		return "", nil, err
	}
	file := filepath.Join(string(t), path)
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return path, nil, nil
	case err != nil:
		return "", nil, err
	case !info.Mode().IsRegular():
		return "", nil, errors.New("not a regular file")
	}
	content, err = disk.ReadFile(file)
	return path, content, err
}

// Has reports whether there is a file or a folder of this name.
func (t Tree) Has(name string) bool {
	_, err := os.Stat(filepath.Join(string(t), name))
	return err == nil
}

// JSON returns a file of settings, which is empty if it cannot be read.
func (t Tree) JSON(name string) *jsonedit.Document {
	if _, content, err := t.read(name); err == nil {
		if d, err := jsonedit.Parse(content); err == nil {
			return d
		}
	}
	return new(jsonedit.Document)
}

// resolve follows the symlinks in name. They come with the repository, so they
// may lead neither out of the work tree nor into git's own folder.
func (t Tree) resolve(name string) (string, error) {
	root, err := filepath.EvalSymlinks(string(t))
	if err != nil {
		return "", err
	}
	file, err := follow(filepath.Join(root, name), maxLinks)
	if err != nil {
		return "", err
	}
	path, err := filepath.Rel(root, file)
	if err != nil || !filepath.IsLocal(path) {
		return "", errOutside
	}
	path = filepath.ToSlash(path)
	if slices.Contains(strings.Split(strings.ToLower(path), "/"), ".git") {
		return "", errOutside
	}
	return path, nil
}

// follow is [filepath.EvalSymlinks] for a path that need not exist yet.
func follow(path string, links int) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || links == 0 {
		return resolved, err
	}
	folder, err := follow(filepath.Dir(path), links-1)
	if err != nil {
		return "", err
	}
	path = filepath.Join(folder, filepath.Base(path))
	if target, err := os.Readlink(path); err == nil {
		if !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		return follow(target, links-1)
	}
	return path, nil
}

// same reports whether two names lead to one file.
func (t Tree) same(a, b string) bool {
	first, err := t.resolve(a)
	second, _ := t.resolve(b)
	return err == nil && first == second
}
