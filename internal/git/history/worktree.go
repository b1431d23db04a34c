package history

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// InWorkTree stands in for the id of a file that is not committed.
const InWorkTree = "work tree"

// ReadLines returns the lines of a file in the work tree, and none if it is missing or no text.
func ReadLines(root, path string) []string {
	blob, _ := ReadFile(root, path)
	lines, _ := Lines(blob)
	return lines
}

// ReadFile returns a file of the work tree as git would see it: a symlink as
// its target's name. It has no data if it is too large to follow line by line.
func ReadFile(root, path string) (blob gitx.Object, exists bool) {
	path = filepath.Join(root, filepath.FromSlash(path))
	info, err := os.Lstat(path)
	switch {
	case err != nil:
	case info.Mode()&os.ModeSymlink != 0:
		var target string
		target, err = os.Readlink(path)
		blob.Data = []byte(target)
	case !info.Mode().IsRegular():
		return blob, false
	case info.Size() <= source.MaxSize:
		blob.Data, err = disk.ReadFile(path)
	}
	if err != nil {
		return gitx.Object{}, false
	}
	blob.Size = info.Size()
	return blob, true
}

// HashBlob returns the id that data has as a blob, in the hash of the id like.
func HashBlob(data []byte, like string) string {
	h := sha1.New()
	if len(like) == 2*sha256.Size {
		h = sha256.New()
	}
	fmt.Fprintf(h, "blob %d\x00", len(data))
	h.Write(data)
	return hex.EncodeToString(h.Sum(nil))
}

// Uncommitted lists the files of the work tree that may differ from commit,
// those not tracked included, sorted by path. It pairs no renames. The new id
// of a file that exists is [InWorkTree].
func (r *Reader) Uncommitted(ctx context.Context, commit string) ([]Change, error) {
	commit, err := r.orEmptyTree(ctx, commit)
	if err != nil {
		return nil, err
	}
	var untracked []byte
	listed := make(chan error, 1)
	go func() {
		var err error
		untracked, err = r.Git.Run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
		listed <- err
	}()
	changes := map[string]Change{}
	args := []string{"diff-index", "--raw", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules", commit, "--"}
	err = r.readRaw(ctx, gitx.Command{Args: args}, func(_ string, c Change) { changes[c.Path] = c })
	if err := cmp.Or(<-listed, err); err != nil {
		return nil, err
	}
	for path := range strings.SplitSeq(string(untracked), "\x00") {
		changes[path] = Change{Path: path, OldPath: path, Old: changes[path].Old}
	}
	return r.inWorkTree(changes), nil
}

func (r *Reader) inWorkTree(changes map[string]Change) []Change {
	var sorted []Change
	for _, path := range slices.Sorted(maps.Keys(changes)) {
		c := changes[path]
		c.New = ""
		if info, err := os.Lstat(filepath.Join(r.Git.Root, filepath.FromSlash(path))); err == nil && !info.IsDir() {
			c.New = InWorkTree
		}
		if c.Old != c.New {
			sorted = append(sorted, c)
		}
	}
	return sorted
}

// InWorkTree is [Reader.Uncommitted] for just these paths, and starts no process.
func (r *Reader) InWorkTree(commit string, paths []string) ([]Change, error) {
	ids, err := r.BlobIDs(commit, paths)
	changes := map[string]Change{}
	for i, path := range paths {
		changes[path] = Change{Path: path, OldPath: path, Old: ids[i]}
	}
	return r.inWorkTree(changes), err
}
