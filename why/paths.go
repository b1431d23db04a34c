package why

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/symbol"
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
	if real, err := filepath.EvalSymlinks(folder); err == nil || folder == full {
		return filepath.Join(real, filepath.Base(full))
	}
	return filepath.Join(throughLinks(folder), filepath.Base(full))
}

func resolved(full string) string {
	if real, err := filepath.EvalSymlinks(full); err == nil {
		return real
	}
	return full
}

func (r *Repo) relatives(typed []string) (paths []string, err error) {
	paths = make([]string, len(typed))
	for i, t := range typed {
		if paths[i], err = r.relative(t); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// target is a path, and the lines or the symbol that followed it.
type target struct {
	path, selector string
	// exists is false if there is no such path. It then runs up to the first colon.
	exists, isFolder bool
}

// target reads PATH[:SELECTOR]. The longest path that exists wins, so a name
// that holds a colon is never taken for a range. With a commit, the path must
// exist there, and otherwise in the work tree or in HEAD.
func (s *session) target(typed, commit string) (target, error) {
	for end := len(typed); ; {
		t := target{selector: strings.TrimPrefix(typed[end:], ":")}
		var err error
		if t.path, err = s.relative(typed[:end]); err != nil {
			return t, err
		}
		if t.exists, t.isFolder, err = s.stat(t.path, commit); t.exists || err != nil {
			return t, err
		}
		next := strings.LastIndexByte(typed[:end], ':')
		if next <= len(filepath.VolumeName(typed)) {
			return t, nil
		}
		end = next
	}
}

func (s *session) stat(name, commit string) (exists, isFolder bool, err error) {
	if commit == "" {
		if info, err := os.Lstat(s.inTree(name)); err == nil {
			return true, info.IsDir(), nil
		}
		// A name that ends in a line number is not worth a process.
		if _, selector, _ := strings.Cut(path.Base(name), ":"); isRange(selector) {
			return false, false, nil
		}
		commit = s.refs.Head
	}
	kind, err := s.reader.Kind(commit, name)
	return kind != "", kind == "tree", err
}

func isGlob(typed string) bool { return strings.ContainsAny(typed, "*?[") }

func isRange(selector string) bool {
	return selector != "" && strings.Trim(selector, "0123456789-,:") == ""
}

// lines returns the first and the last line of text that the target selects.
func (t target) lines(text []string) (from, to int, err error) {
	if !isRange(t.selector) {
		return symbol.Find(text, t.path, t.selector)
	}
	span, _, _ := strings.Cut(t.selector, ":") // compilers add a column
	first, last, isSpan := strings.Cut(strings.Replace(span, ",", "-", 1), "-")
	if !isSpan {
		last = first
	}
	from, err1 := strconv.Atoi(first)
	to, err2 := strconv.Atoi(last)
	switch {
	case err1 != nil || err2 != nil || from < 1 || to < from:
		return 0, 0, fmt.Errorf("cannot read %q as lines of %q: write LINE or FIRST-LAST, counted from 1", t.selector, t.path)
	case to > len(text):
		return 0, 0, fmt.Errorf("no line %d in %q, which has %s", to, t.path, count(len(text), "line"))
	}
	return from, to, nil
}

func numbers(from, to int) []int {
	all := make([]int, 0, max(0, to-from+1))
	for n := from; n <= to; n++ {
		all = append(all, n)
	}
	return all
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// submodule returns the repository inside this one that a typed path leads
// into, if any, with its folder and the absolute form of the path.
func (r *Repo) submodule(ctx context.Context, typed string) (inner *Repo, folder, absolute string, err error) {
	name, err := r.relative(typed)
	if err != nil {
		return nil, "", "", err
	}
	for folder = path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if _, missing := os.Lstat(r.inTree(folder + "/.git")); missing == nil {
			if inner, err = Open(ctx, r.inTree(folder), r.options); err != nil || inner.Root() != r.Root() {
				return inner, folder, r.inTree(name), err
			}
		}
	}
	return nil, "", "", nil
}

// owner returns the submodule that all the typed paths lead into, with their
// absolute forms, or else r and the paths as they are.
func (r *Repo) owner(ctx context.Context, typed []string) (*Repo, []string, error) {
	owner, paths := r, make([]string, len(typed))
	for i, t := range typed {
		inner, _, absolute, err := r.submodule(ctx, t)
		if inner == nil || i > 0 && inner.Root() != owner.Root() {
			return r, typed, err
		}
		owner, paths[i] = inner, absolute
	}
	return owner, paths, nil
}
