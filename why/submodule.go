package why

import (
	"context"
	"os"
	"path"
)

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
