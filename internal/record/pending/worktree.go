package pending

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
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

// uncommitted returns a file as it is in the work tree and in the latest stash.
func uncommitted(reader *history.Reader, path string) [][]string {
	file, _ := ReadFile(reader.Git.Root, path)
	text, _ := history.Lines(file)
	return [][]string{text, textAt(reader, "refs/stash", path), textAt(reader, "refs/stash^3", path)}
}

// textAt returns no lines if there is no such commit or file.
func textAt(reader *history.Reader, commit, path string) []string {
	blob, _ := reader.Blob(commit, path)
	text, _ := history.Lines(blob)
	return text
}

// lazyAside returns the keys of the lines in the uncommitted versions of a file.
func lazyAside(reader *history.Reader, path string) func() map[uint64]bool {
	return sync.OnceValue(func() map[uint64]bool {
		keys := map[uint64]bool{}
		for _, line := range slices.Concat(uncommitted(reader, path)...) {
			keys[source.Key(line)] = true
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
	versions, head := uncommitted(reader, c.Path), textAt(reader, "HEAD", c.Path)
	if len(c.Lines) == 0 {
		return len(without(c.Removed, removedPrints(history.NewDelta(head, versions[0])))) < len(c.Removed)
	}
	return c.inWorkTree(reader.Git.Root) || slices.ContainsFunc(versions, func(text []string) bool {
		delta := history.NewDelta(head, text)
		for line := range c.Follow(text) {
			if delta.Diff().Added[line-1] && (source.IsDistinctive(text[line-1]) || c.distinctive(c.Lines) == 0) {
				return true
			}
		}
		return false
	})
}

// lapse returns the item with those claims marked whose lines were thrown away.
func (it Item) lapse(reader *history.Reader) Item {
	it.Claims = slices.Clone(it.Claims)
	for i, c := range it.Claims {
		it.Claims[i].Lapsed = !c.Older && !c.alive(reader)
	}
	return it
}

// Adrift reports whether all the lines that the item waits for are gone.
func (it Item) Adrift(reader *history.Reader) bool {
	return len(it.Claims) > 0 && !slices.ContainsFunc(it.Claims, func(c Claim) bool { return c.alive(reader) })
}
