package session

import (
	"context"
	"os"
	"path"
	"path/filepath"
)

// Submodule returns the repository inside this one that a typed path leads
// into, if any, with its folder and the absolute form of the path.
func (r *Repo) Submodule(ctx context.Context, typed string) (inner *Repo, folder, absolute string, err error) {
	name, err := r.Relative(typed)
	if err != nil {
		return nil, "", "", err
	}
	for folder = path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if IsRoot(r.InTree(folder)) {
			if inner, err = Open(ctx, r.InTree(folder), r.Options); err != nil || inner.Root() != r.Root() {
				return inner, folder, r.InTree(name), err
			}
		}
	}
	return nil, "", "", nil
}

// Owner returns the submodule that all the typed paths lead into, with their
// absolute forms, or else r and the paths as they are.
func (r *Repo) Owner(ctx context.Context, typed []string) (*Repo, []string, error) {
	owner := r
	paths := make([]string, len(typed))
	for i, t := range typed {
		inner, _, absolute, err := r.Submodule(ctx, t)
		if inner == nil || i > 0 && inner.Root() != owner.Root() {
			return r, typed, err
		}
		owner = inner
		paths[i] = absolute
	}
	return owner, paths, nil
}

// RootAbove returns the top of the nearest work tree that a path lies in, or "" if
// there is none. It looks only at the file system, and the path need not exist.
func RootAbove(name string) string {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return ""
	}
	for folder := throughLinks(absolute); ; folder = filepath.Dir(folder) {
		if IsRoot(folder) {
			return folder
		}
		if folder == filepath.Dir(folder) {
			return ""
		}
	}
}

// IsRoot reports whether folder looks like the top of a work tree.
func IsRoot(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, ".git"))
	return err == nil
}
