package why

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// relative turns a path as the user typed it into one from the root.
func (r *Repo) relative(typed string) (string, error) {
	if typed == "" {
		return "", errors.New(`a path is empty: name a file, or "." for the current folder`)
	}
	full := filepath.Clean(typed)
	if !filepath.IsAbs(typed) {
		full = filepath.Join(r.git.Root, r.git.Prefix, typed)
	}
	for _, spelling := range []string{throughLinks(full), full, resolved(full)} {
		rel, err := filepath.Rel(r.git.Root, spelling)
		if rel = filepath.ToSlash(rel); err == nil && rel != ".." && !strings.HasPrefix(rel, "../") {
			return rel, nil
		}
	}
	return "", fmt.Errorf("%q is outside the repository at %q", typed, r.git.Root)
}

// throughLinks resolves the symlinks above a file, which need not exist.
func throughLinks(full string) string {
	folder := filepath.Dir(full)
	if actual, err := filepath.EvalSymlinks(folder); err == nil || folder == full {
		return filepath.Join(actual, filepath.Base(full))
	}
	return filepath.Join(throughLinks(folder), filepath.Base(full))
}

func resolved(full string) string {
	if actual, err := filepath.EvalSymlinks(full); err == nil {
		return actual
	}
	return full
}

// path is [Repo.relative] in git's letter case, where the file system ignores that.
func (s *session) path(typed string) (string, error) {
	name, err := s.relative(typed)
	if err == nil && s.config.Bool("core.ignorecase", false) {
		name = s.onDisk(name)
	}
	return name, err
}

func (s *session) paths(typed []string) (paths []string, err error) {
	paths = make([]string, len(typed))
	for i, t := range typed {
		if paths[i], err = s.path(t); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// onDisk spells a path with the letter case of the folders and the file that it
// names, as far as they exist.
func (r *Repo) onDisk(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		entries, _ := os.ReadDir(r.inTree(strings.Join(parts[:i], "/"))) // no folder, no other spelling
		exact := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == part })
		if at := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), part) }); at >= 0 && !exact {
			parts[i] = entries[at].Name()
		}
	}
	return strings.Join(parts, "/")
}

// hint names the file that a missing path would be, but for its letter case or
// its backslashes. It is empty, or ends a sentence.
func (r *Repo) hint(missing string) string {
	meant := r.onDisk(strings.ReplaceAll(missing, `\`, "/"))
	if _, err := os.Lstat(r.inTree(meant)); err != nil || meant == missing {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", meant)
}
