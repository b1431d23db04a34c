package history

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/sys/refstore"
)

// TipsUnder returns what the refs under prefix point at. The empty prefix has none.
func TipsUnder(ctx context.Context, git *gitx.Repo, prefix string) ([]string, error) {
	if prefix == "" {
		return nil, nil
	}
	out, err := git.Run(ctx, "for-each-ref", "--format=%(objectname)", prefix)
	return strings.Fields(string(out)), err
}

// StampRefs returns a text that changes when a ref under prefix does, and at
// some other times. Where refs are files, it starts no process.
func StampRefs(ctx context.Context, git *gitx.Repo, prefix string) (string, error) {
	if !refstore.InFiles(git.CommonDir) {
		tips, err := TipsUnder(ctx, git, prefix)
		return strings.Join(tips, " "), err
	}
	var stamp strings.Builder
	err := filepath.WalkDir(filepath.Join(git.CommonDir, filepath.FromSlash(prefix)), func(path string, _ fs.DirEntry, err error) error {
		data, _ := disk.ReadFile(path) // a folder adds only its name
		fmt.Fprintln(&stamp, path, string(data))
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
	if packed, err := os.Stat(filepath.Join(git.CommonDir, "packed-refs")); err == nil {
		fmt.Fprintln(&stamp, packed.Size(), packed.ModTime().UnixNano())
	}
	return stamp.String(), err
}
