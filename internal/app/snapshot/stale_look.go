package snapshot

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/record/index"
)

type headFile struct {
	text   []string
	prints map[string]int
}

func (f *staleFinder) file(path string) *headFile {
	if f.files[path] == nil {
		blob, _ := f.Reader.Blob(f.Refs.Head, path) // what cannot be read holds no lines
		file := &headFile{prints: map[string]int{}}
		file.text, _ = history.Lines(blob)
		for _, line := range file.text {
			file.prints[source.Print(source.Key(line))]++
		}
		f.files[path] = file
	}
	return f.files[path]
}

// plain reports whether e can be cleared without a look at its commits.
func (f *staleFinder) plain(e *index.Entry) bool {
	return slices.ContainsFunc(e.Copies, func(k index.Copy) bool {
		return k.Commit == "" || len(k.Record.Globs) > 0 || slices.Contains(f.Refs.Shallow, k.Commit) ||
			slices.ContainsFunc(k.Record.Files, f.plainlyStands) || f.foreignStands(k)
	})
}

// examine returns what e has lost, which is nothing if some line of it stands.
func (f *staleFinder) examine(ctx context.Context, e *index.Entry) (lost []lostLines, err error) {
	const mostFiles = 10
	for _, k := range e.Copies {
		for _, path := range k.Paths() {
			gone, stands, err := f.look(ctx, k, path)
			if stands || err != nil {
				return nil, err
			}
			lost = append(lost, gone...)
		}
	}
	return lost[:min(len(lost), mostFiles)], nil
}

// plainlyStands reports whether the file is a removal, or still has a line of the decision.
func (f *staleFinder) plainlyStands(file decision.File) bool {
	return file.Removal || file.Path == "." || slices.ContainsFunc(file.Prints, func(p string) bool { return f.file(file.Path).prints[p] == 1 })
}

// foreignStands reports whether k is another tool's record, which is about
// paths and not lines, and one of its paths is still there.
func (f *staleFinder) foreignStands(k index.Copy) bool {
	return k.Has(index.Foreign) && slices.ContainsFunc(k.Paths(), func(path string) bool {
		kind, _ := f.Reader.Kind(f.Refs.Head, path) // what cannot be read is looked into further
		return kind != ""
	})
}

// lostLines are the lines of a copy that its file no longer has.
type lostLines struct {
	index.Copy
	path  string
	place anchor.Place
	// sought holds some of them, to search other files for.
	sought []string
}

// look returns the lines of a copy in one file, unless one of them still stands.
func (f *staleFinder) look(ctx context.Context, k index.Copy, path string) (gone []lostLines, stands bool, err error) {
	place, err := anchor.Find(ctx, f.Reader, k.Record.Anchors, k.Commit, path)
	if err != nil {
		return nil, false, err
	}
	lines := slices.DeleteFunc(place.Lines.Numbers(), func(n int) bool { return place.Delta.Keys[n-1] == 0 })
	if len(lines) == 0 && place.Ranged && place.Delta != nil {
		return []lostLines{{Copy: k, path: path, place: place}}, false, nil // not even its own commit holds its lines
	} else if len(lines) == 0 {
		return f.lookForPath(k, path)
	}
	now := f.file(path)
	for _, n := range lines {
		key := place.Delta.Keys[n-1]
		if count := now.prints[source.Print(key)]; count > 0 && source.IsDistinctive(place.Delta.New[n-1]) && count == occurrences(place.Delta.Keys, key) {
			return nil, true, nil
		}
	}
	return []lostLines{{Copy: k, path: path, place: place, sought: rarest(place.Delta.New, lines)}}, false, nil
}

// lookForPath is for a folder, or a file in which the copy has no lines. That
// stands as long as it exists under some name. One that was not there when the
// decision was made has not been lost.
func (f *staleFinder) lookForPath(k index.Copy, path string) (gone []lostLines, stands bool, err error) {
	if now, err := f.Reader.Kind(f.Refs.Head, path); now != "" || err != nil {
		return nil, true, err
	}
	if then, err := f.Reader.Kind(k.Commit, path); then == "" || err != nil {
		return nil, false, err
	}
	return []lostLines{{Copy: k, path: path}}, false, nil
}

func occurrences(keys []uint64, key uint64) (n int) {
	for _, k := range keys {
		if k == key {
			n++
		}
	}
	return n
}
