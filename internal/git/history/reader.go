// Package history asks git about commits, refs and changes, and gives typed
// answers. It knows nothing of decisions.
package history

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Reader reads one repository and remembers what cannot change. It is not safe
// for concurrent use.
type Reader struct {
	Git     *gitx.Repo
	Objects *gitx.Objects
	// Partial marks a partial clone, where comparing the contents of files to
	// find a rename would fetch them.
	Partial bool

	commits map[string]Commit
	changes map[string][]Change
	// stashes holds the last answer of [Reader.Stashes], while stashStamp is current.
	stashes    []string
	stashStamp string
	starting   sync.WaitGroup
}

// NewReader returns a reader that lives until it is closed or ctx ends.
func NewReader(ctx context.Context, git *gitx.Repo) *Reader {
	return &Reader{Git: git, Objects: git.Objects(ctx), commits: map[string]Commit{}, changes: map[string][]Change{}}
}

// Fork returns a reader for another goroutine, which shares the process of r.
func (r *Reader) Fork() *Reader {
	return &Reader{Git: r.Git, Objects: r.Objects, Partial: r.Partial, commits: map[string]Commit{}, changes: map[string][]Change{}}
}

// Start starts the reader's process ahead of its use, for a caller in a hurry.
func (r *Reader) Start() {
	r.starting.Go(func() { _, _ = r.Objects.Read("HEAD", 0) }) // the next read reports a failure
}

// Close releases the reader's process.
func (r *Reader) Close() {
	r.starting.Wait()
	r.Objects.Close()
}

// Kind returns "blob" or "tree" for what is at path in commit, or "".
func (r *Reader) Kind(commit, path string) (string, error) {
	if path == "." {
		return "tree", nil
	}
	object, err := r.object(commit, path, 0)
	return object.Type, err
}

// Blob returns the file at path in commit, which is zero if there is none and
// has no data if it is too large to follow line by line.
func (r *Reader) Blob(commit, path string) (gitx.Object, error) {
	object, err := r.object(commit, path, source.MaxSize)
	if object.Type != "blob" {
		return gitx.Object{}, err
	}
	return object, err
}

// Lines splits a blob, and reports false if it is binary or was too large to read.
func Lines(blob gitx.Object) ([]string, bool) {
	if blob.Size > 0 && blob.Data == nil || !source.IsText(blob.Data) {
		return nil, false
	}
	return source.Split(blob.Data), true
}

func (r *Reader) object(commit, path string, limit int64) (gitx.Object, error) {
	if commit == "" {
		return gitx.Object{}, nil
	}
	object, err := r.Objects.Read(commit+":"+path, limit)
	if errors.Is(err, fs.ErrNotExist) {
		return gitx.Object{}, nil
	}
	return object, err
}

func lines(items []string) *strings.Reader {
	return strings.NewReader(strings.Join(items, "\n") + "\n")
}

// Exist reports which of paths are files or folders in commit. It reads only
// trees, so a partial clone fetches nothing.
func (r *Reader) Exist(commit string, paths []string) (map[string]bool, error) {
	inFolder := map[string][]string{}
	for _, p := range paths {
		folder, _ := path.Split(p)
		inFolder[folder] = append(inFolder[folder], p)
	}
	folders := slices.Collect(maps.Keys(inFolder))
	names := make([]string, len(folders))
	for i, folder := range folders {
		names[i] = commit + ":" + folder
	}
	trees, err := r.Objects.ReadAll(names, math.MaxInt32)
	exists := make(map[string]bool, len(paths))
	for i, tree := range trees {
		for _, p := range inFolder[folders[i]] {
			exists[p] = tree.Type == "tree" && bytes.Contains(tree.Data, []byte(" "+path.Base(p)+"\x00"))
		}
	}
	return exists, err
}

// IsOffline reports whether err is git's failure to fetch what a partial clone lacks.
func (r *Reader) IsOffline(err error) bool { return r.Partial && gitx.ExitCode(err) > 0 }

// BlobIDs returns the id of each of paths in commit, or "" where it is no file.
func (r *Reader) BlobIDs(commit string, paths []string) ([]string, error) {
	ids := make([]string, len(paths))
	if commit == "" {
		return ids, nil
	}
	objects, err := r.Objects.ReadAll(lists.Map(paths, func(path string) string { return commit + ":" + path }), 0)
	for i, object := range objects {
		if object.Type == "blob" {
			ids[i] = object.ID
		}
	}
	return ids, err
}
