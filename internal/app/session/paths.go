package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/spelling"
)

// Relative turns a path as the user typed it into one from the root.
func (r *Repo) Relative(typed string) (string, error) {
	if typed == "" {
		return "", errors.New(`a path is empty: name a file, or "." for the current folder`)
	}
	full := r.Absolute(typed)
	for _, form := range []string{throughLinks(full), full, ResolveLinks(full)} {
		rel, err := filepath.Rel(r.Git.Root, form)
		rel = filepath.ToSlash(rel)
		if err == nil && rel != ".." && !strings.HasPrefix(rel, "../") {
			return rel, nil
		}
	}
	if rel, ok := r.underAnotherName(full); ok {
		return rel, nil
	}
	return "", fmt.Errorf("%q is outside the repository at %q", typed, r.Git.Root)
}

// underAnotherName finds the root above a path that spells it in another way: in
// other letter case, or through a junction or a substituted drive.
func (r *Repo) underAnotherName(full string) (rel string, ok bool) {
	root, _ := os.Stat(r.Git.Root) // then no folder is the same
	for folder := full; ; folder = filepath.Dir(folder) {
		if info, _ := os.Stat(folder); os.SameFile(info, root) {
			rel, err := filepath.Rel(folder, full)
			return filepath.ToSlash(rel), err == nil
		}
		if folder == filepath.Dir(folder) {
			return "", false
		}
	}
}

// throughLinks resolves the symlinks above a file, which need not exist.
func throughLinks(full string) string {
	folder := filepath.Dir(full)
	if actual, err := filepath.EvalSymlinks(folder); err == nil || folder == full {
		return filepath.Join(actual, filepath.Base(full))
	}
	return filepath.Join(throughLinks(folder), filepath.Base(full))
}

// ResolveLinks follows the symlinks in a path, if that exists.
func ResolveLinks(full string) string {
	if actual, err := filepath.EvalSymlinks(full); err == nil {
		return actual
	}
	return full
}

// Path is [Repo.Relative] in git's letter case, where the file system ignores that.
func (s *Session) Path(typed string) (string, error) {
	name, err := s.Relative(typed)
	if err == nil && s.Config.Bool("core.ignorecase", false) {
		name = s.onDisk(name)
	}
	return name, err
}

// Paths is [Session.Path] for several.
func (s *Session) Paths(typed []string) (paths []string, err error) {
	paths = make([]string, len(typed))
	for i, t := range typed {
		if paths[i], err = s.Path(t); err != nil {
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
		entries, _ := os.ReadDir(r.InTree(strings.Join(parts[:i], "/"))) // no folder, no other spelling
		exact := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == part })
		if at := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), part) }); at >= 0 && !exact {
			parts[i] = entries[at].Name()
		}
	}
	return strings.Join(parts, "/")
}

// Hint names the file that a missing path would be, but for its letter case, its
// backslashes, a slip in its name, or leading from the root. It is empty, or ends a sentence.
func (r *Repo) Hint(missing string) string {
	respelled := r.onDisk(strings.ReplaceAll(missing, `\`, "/"))
	for _, meant := range []string{respelled, strings.TrimPrefix(respelled, r.Git.Prefix), r.nearestBeside(respelled)} {
		if _, err := os.Lstat(r.InTree(meant)); err == nil && meant != missing {
			return fmt.Sprintf("; did you mean %q?", r.FromHere(meant))
		}
	}
	return ""
}

// nearestBeside returns name itself if nothing in its folder is like it.
func (r *Repo) nearestBeside(name string) string {
	folder, base := path.Split(name)
	entries, _ := os.ReadDir(r.InTree(folder)) // no folder, no neighbours
	return folder + cmp.Or(spelling.Nearest(base, lists.Map(entries, os.DirEntry.Name)), base)
}

// DisplayPath shortens an absolute path that lies in the work tree.
func (r *Repo) DisplayPath(full string) string {
	if relative, err := filepath.Rel(r.Git.Root, full); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return full
}

// FromHere is the inverse of [Repo.Relative]: it returns a path as the user would type it.
func (r *Repo) FromHere(name string) string {
	relative, err := filepath.Rel(r.Absolute("."), r.InTree(name))
	if err != nil {
		return r.InTree(name)
	}
	return filepath.ToSlash(relative)
}

// Absolute returns the absolute form of a path as the user typed it.
func (r *Repo) Absolute(typed string) string {
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(r.Git.Root, r.Git.Prefix, typed)
}
