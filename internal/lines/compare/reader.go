package compare

import (
	"context"
	"errors"
	"io/fs"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// Reader reads files, and remembers the latest. It is not safe for concurrent use.
type Reader struct {
	Git *history.Reader
	// Unsaved stands in for some files of the work tree, as an editor's buffers do.
	Unsaved map[string][]byte
	// Offline is set once a partial clone has failed to fetch a file. What was
	// worked out without that file should not be kept.
	Offline bool
	// Read counts the bytes that have come from git.
	Read int64

	files, older map[version]*File
	given        map[version]*File
	held         int64
	// compared holds the latest comparisons, of files that take comparedSize bytes.
	compared     map[[2]version]*Comparison
	comparedSize int64
}

// A version names a file without reading it.
type version struct{ path, id string }

// NewReader returns a reader of the files in git and in its work tree.
func NewReader(git *history.Reader) *Reader {
	return &Reader{Git: git, files: map[version]*File{}, compared: map[[2]version]*Comparison{}}
}

// File returns the version of path with this id, which may be "" or [history.InWorkTree].
func (r *Reader) File(path, id string) (*File, error) {
	v := version{path, id}
	if f := r.recall(v); f != nil {
		return f, nil
	}
	switch id {
	case "":
		return &File{Path: path}, nil
	case history.InWorkTree:
		return r.keep(v, r.readWorkTree(path)), nil
	}
	f, err := r.read(path, id)
	if err != nil {
		return nil, err
	}
	if f.ID == "" {
		f.ID, f.Opaque = id, true
		r.Offline = true
	}
	return r.keep(v, f), nil
}

// At returns path as it is in commit, which may be "" for none.
func (r *Reader) At(commit, path string) (*File, error) {
	if commit == "" {
		return &File{Path: path}, nil
	}
	f, err := r.read(path, commit+":"+path)
	if err != nil || f.ID == "" {
		return f, err
	}
	return r.keep(version{path, f.ID}, f), nil
}

// Across compares path as it is in commit and in its first parent.
func (r *Reader) Across(commit, path string) (*Comparison, error) {
	after, err := r.At(commit, path)
	if err != nil {
		return nil, err
	}
	before, err := r.At(commit+"^", path)
	if err != nil {
		return nil, err
	}
	return Files(before, after), nil
}

func (r *Reader) compare(before, after version) (*Comparison, error) {
	if c := r.compared[[2]version{before, after}]; c != nil {
		return c, nil
	}
	old, err := r.File(before.path, before.id)
	if err != nil {
		return nil, err
	}
	current, err := r.File(after.path, after.id)
	if err != nil {
		return nil, err
	}
	return r.remember([2]version{before, after}, old, current), nil
}

// Compare is [Files] for two versions that r has read. A patch that has both shares the work.
func (r *Reader) Compare(old, current *File) *Comparison {
	key := [2]version{{old.Path, old.ID}, {current.Path, current.ID}}
	if c := r.compared[key]; c != nil {
		return c
	}
	return r.remember(key, old, current)
}

// remember keeps the latest comparisons, since the patches of one commit ask for the same.
func (r *Reader) remember(key [2]version, old, current *File) *Comparison {
	const mostKept, fewestKept = 1 << 20, 2 * mostPartners
	if r.comparedSize > mostKept && len(r.compared) > fewestKept {
		r.forgetComparisons()
	}
	r.comparedSize += old.Size + current.Size
	r.compared[key] = Files(old, current)
	return r.compared[key]
}

func (r *Reader) forgetComparisons() {
	clear(r.compared)
	r.comparedSize = 0
}

// Load reads both sides of some changes in one round trip, ahead of their use.
func (r *Reader) Load(changes []history.Change) error {
	const small = 64 << 10
	var wanted []version
	var ids []string
	listed := map[version]bool{}
	for _, c := range changes {
		for _, v := range []version{{c.OldPath, c.Old}, {c.Path, c.New}} {
			if v.id != "" && v.id != history.InWorkTree && !listed[v] && r.recall(v) == nil && !r.Git.Partial {
				listed[v] = true
				wanted, ids = append(wanted, v), append(ids, v.id)
			}
		}
	}
	blobs, err := r.Git.Objects.ReadAll(ids, small)
	for i, blob := range blobs {
		if blob.Data != nil {
			r.Read += blob.Size
			r.keep(wanted[i], NewFile(wanted[i].path, blob))
		}
	}
	return err
}

func (r *Reader) read(path, name string) (*File, error) {
	blob, err := r.Git.Objects.Read(name, source.MaxSize)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && blob.Type != "blob":
		return &File{Path: path}, nil
	case r.Git.IsOffline(err):
		r.Offline = true
		return &File{Path: path, Opaque: true}, nil
	case err != nil:
		return nil, err
	}
	r.Read += blob.Size
	if f := r.recall(version{path, blob.ID}); f != nil {
		return f, nil
	}
	return NewFile(path, blob), nil
}

// WorkTree returns a file of the work tree, or what stands in for it.
func (r *Reader) WorkTree(path string) (blob gitx.Object, exists bool) {
	if content, unsaved := r.Unsaved[path]; unsaved {
		return gitx.Object{Data: content, Size: int64(len(content))}, true
	}
	return history.ReadFile(r.Git.Git.Root, path)
}

func (r *Reader) readWorkTree(path string) *File {
	blob, exists := r.WorkTree(path)
	if exists {
		blob.ID = history.InWorkTree
	}
	return NewFile(path, blob)
}

// Excuse returns err, unless that is a partial clone's failure to fetch a file.
func (r *Reader) Excuse(err error) error {
	if r.Git.IsOffline(err) {
		r.Offline = true
		return nil
	}
	return err
}

// Give lets patches name a file that git does not have, by its path and its ID.
func (r *Reader) Give(f *File) {
	if r.given == nil {
		r.given = map[version]*File{}
	}
	r.given[version{f.Path, f.ID}] = f
	r.forgetComparisons()
}

func (r *Reader) recall(v version) *File {
	if f := r.given[v]; f != nil {
		return f
	}
	if f := r.files[v]; f != nil {
		return f
	}
	if f := r.older[v]; f != nil {
		return r.keep(v, f)
	}
	return nil
}

// keep forgets the files that have not been used for a while.
func (r *Reader) keep(v version, f *File) *File {
	const generation, perLine = 6 << 20, 32
	if r.held > generation {
		r.older, r.files = r.files, map[version]*File{}
		r.held = 0
	}
	r.files[v] = f
	r.held += min(f.Size, source.MaxSize) + perLine*int64(len(f.Lines)+1)
	return f
}

// Commit returns the patch from parent, which may be "", to commit.
func (r *Reader) Commit(parent, commit string) (*Patch, error) {
	var trees [2]string
	for i, name := range []string{parent, commit} {
		if name == "" {
			continue
		}
		c, err := r.Git.Stored(name)
		if err != nil {
			return nil, err
		}
		trees[i] = c.Tree
	}
	changes, err := r.Git.Diff(history.Pair{Old: trees[0], New: trees[1]})
	if err != nil {
		return nil, err
	}
	return r.Patch(changes[0]), nil
}

// Uncommitted returns the patch from commit to the work tree.
func (r *Reader) Uncommitted(ctx context.Context, commit string) (*Patch, error) {
	changes, err := r.Git.Uncommitted(ctx, commit)
	if err != nil {
		return nil, err
	}
	p := r.Patch(changes)
	for path := range r.Unsaved {
		old, err := r.At(commit, path)
		if err != nil {
			return nil, err
		}
		p.put(history.Change{Path: path, OldPath: path, Old: old.ID, New: history.InWorkTree})
	}
	return p, nil
}
