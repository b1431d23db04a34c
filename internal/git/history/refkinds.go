package history

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/notes"
)

// CacheFile returns the place of a cached value that all work trees share.
func CacheFile(git *gitx.Repo, name string) cache.File {
	return cache.File(filepath.Join(git.CommonDir, "why", "cache", name))
}

// dropBroken moves the refs of our notes that point at no commit from IDs to
// Broken. A fetch brings whatever a remote has there, and it must not hide the
// other notes. The backup is written only here, and so is always a commit.
func (r *Refs) dropBroken(ctx context.Context, git *gitx.Repo) error {
	var names, ids []string
	for _, name := range r.Under("refs/notes/") {
		if strings.HasSuffix(name, "/why") && r.IDs[name] != r.IDs[notes.BackupRef] {
			names = append(names, name)
			ids = append(ids, r.IDs[name])
		}
	}
	types, err := objectTypes(ctx, git, ids)
	for i, kind := range types {
		if kind != "commit" && kind != "" {
			r.Broken = append(r.Broken, names[i])
			delete(r.IDs, names[i])
		}
	}
	return err
}

// objectTypes returns the type of each object, or "" for a missing one. It asks
// git only once for the same ids.
func objectTypes(ctx context.Context, git *gitx.Repo, ids []string) (types []string, err error) {
	file, key := CacheFile(git, "notes-types"), strings.Join(ids, " ")
	describe := func(c *cache.Codec) { c.Texts(&types) }
	if len(ids) == 0 || file.Get(key, describe) {
		return types, nil
	}
	reader := git.Objects(ctx)
	defer reader.Close()
	objects, err := reader.ReadAll(ids, 0)
	if err != nil {
		return nil, err
	}
	for _, object := range objects {
		types = append(types, object.Type)
	}
	if _, notSetUp := os.Stat(filepath.Join(git.CommonDir, "why")); notSetUp == nil && !slices.Contains(types, "") {
		_ = file.Put(key, describe) // git can be asked again
	}
	return types, nil
}
