package pending

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/history"
	"github.com/gitwhy/git-why/internal/source"
)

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
		blob.Data, err = os.ReadFile(path)
	}
	if err != nil {
		return gitx.Object{}, false
	}
	blob.Size = info.Size()
	return blob, true
}

func addKeys(keys map[uint64]bool, blob gitx.Object) map[uint64]bool {
	lines, _ := history.Lines(blob)
	for _, line := range lines {
		keys[source.Key(line)] = true
	}
	return keys
}

// lazyAside returns the keys of the lines that a file has in the work tree or
// in the latest stash.
func lazyAside(reader *history.Reader, path string) func() map[uint64]bool {
	return sync.OnceValue(func() map[uint64]bool {
		file, _ := ReadFile(reader.Git.Root, path)
		keys := addKeys(map[uint64]bool{}, file)
		for _, stash := range []string{"refs/stash", "refs/stash^3"} {
			blob, _ := reader.Blob(stash, path) // no stash, no lines
			addKeys(keys, blob)
		}
		return keys
	})
}

// inWorkTree reports whether the work tree still has most of the claimed
// lines, as when the changes were taken along to a new branch.
func (c Claim) inWorkTree(root string) bool {
	file, _ := ReadFile(root, c.Path)
	text, _ := history.Lines(file)
	return 2*c.Unedited(text) > len(c.Lines)
}

// alive reports whether any claimed line may still be committed.
func (c Claim) alive(reader *history.Reader) bool {
	if len(c.Lines) == 0 {
		file, _ := ReadFile(reader.Git.Root, c.Path)
		old, _ := reader.Blob("HEAD", c.Path) // no file, nothing left to delete
		before, _ := history.Lines(old)
		after, _ := history.Lines(file)
		return len(without(c.Removed, removedPrints(history.NewDelta(before, after)))) < len(c.Removed)
	}
	aside := lazyAside(reader, c.Path)()
	return c.inWorkTree(reader.Git.Root) || slices.ContainsFunc(c.Lines, func(line int) bool {
		return source.IsDistinctive(c.line(line)) && aside[source.Key(c.line(line))]
	})
}

// Adrift reports whether all the lines that the item waits for are gone.
func (it Item) Adrift(reader *history.Reader) bool {
	return len(it.Claims) > 0 && !slices.ContainsFunc(it.Claims, func(c Claim) bool { return c.alive(reader) })
}
