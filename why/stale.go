package why

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/anchor"
	"github.com/gitwhy/git-why/internal/history"
	"github.com/gitwhy/git-why/internal/index"
	"github.com/gitwhy/git-why/internal/source"
)

// stale returns the ids of the active decisions whose lines are all gone from
// HEAD. Most are cleared by a line that still stands. For the rest, the lines
// that they may have become are traced, so that the verdict agrees with explain.
func (s *session) stale(ctx context.Context, entries []*index.Entry) (map[string]bool, error) {
	f := staleFinder{session: s, files: map[string]*headFile{}, suspects: map[string]bool{}}
	for _, e := range entries {
		if e.Status(s.now) != decision.Active {
			continue
		}
		if err := f.examine(ctx, e); err != nil {
			return nil, err
		}
	}
	candidates, err := f.candidates(ctx)
	if err != nil {
		return nil, err
	}
	for path, lines := range candidates {
		covered, err := s.cover(ctx, subject{target: target{path: path}, text: f.file(path).text}, slices.Compact(slices.Sorted(slices.Values(lines))), true)
		if err != nil {
			return nil, err
		}
		for _, e := range s.inOrder(covered) {
			delete(f.suspects, e.ID)
		}
	}
	return f.suspects, nil
}

type staleFinder struct {
	*session
	files    map[string]*headFile
	suspects map[string]bool
	lost     []lostLines
}

type headFile struct {
	text   []string
	prints map[string]int
}

func (f *staleFinder) file(path string) *headFile {
	if f.files[path] == nil {
		blob, _ := f.reader.Blob(f.refs.Head, path) // what cannot be read holds no lines
		file := &headFile{prints: map[string]int{}}
		file.text, _ = history.Lines(blob)
		for _, line := range file.text {
			file.prints[source.Print(source.Key(line))]++
		}
		f.files[path] = file
	}
	return f.files[path]
}

func (f *staleFinder) examine(ctx context.Context, e *index.Entry) error {
	for _, k := range e.Copies {
		if k.Commit == "" || len(k.Record.Globs) > 0 || slices.ContainsFunc(k.Record.Files, f.plainlyStands) || slices.Contains(f.refs.Shallow, k.Commit) {
			return nil
		}
	}
	if slices.ContainsFunc(e.Copies, f.foreignStands) {
		return nil
	}
	var lost []lostLines
	for _, k := range e.Copies {
		for _, path := range k.Paths() {
			gone, stands, err := f.look(ctx, k, path)
			if stands || err != nil {
				return err
			}
			lost = append(lost, gone...)
		}
	}
	for _, l := range lost[:min(len(lost), 10)] {
		f.suspects[e.ID] = true
		f.lost = append(f.lost, l)
	}
	return nil
}

// plainlyStands reports whether the file is a removal, or still has a line of the decision.
func (f *staleFinder) plainlyStands(file decision.File) bool {
	return file.Removal || file.Path == "." || slices.ContainsFunc(file.Prints, func(print string) bool { return f.file(file.Path).prints[print] == 1 })
}

// foreignStands reports whether k is another tool's record, which is about
// paths and not lines, and one of its paths is still there.
func (f *staleFinder) foreignStands(k index.Copy) bool {
	return k.Has(index.Foreign) && slices.ContainsFunc(k.Paths(), func(path string) bool {
		kind, _ := f.reader.Kind(f.refs.Head, path) // what cannot be read is looked into further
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
// A folder, or a file in which it has no lines, stands as long as it exists.
func (f *staleFinder) look(ctx context.Context, k index.Copy, path string) (gone []lostLines, stands bool, err error) {
	place, err := anchor.Find(ctx, f.reader, k.Record.Anchors, k.Commit, path)
	if err != nil {
		return nil, false, err
	}
	lines := slices.DeleteFunc(place.Lines.Numbers(), func(n int) bool { return place.Delta.Keys[n-1] == 0 })
	if len(lines) == 0 {
		kind, err := f.reader.Kind(f.refs.Head, path)
		if place.Ranged && place.Delta != nil {
			f.suspects[k.Record.ID] = true // not even its own commit holds its lines
			return nil, false, err
		}
		if stands = kind != ""; stands {
			delete(f.suspects, k.Record.ID)
		}
		return nil, stands, err
	}
	now := f.file(path)
	for _, n := range lines {
		key := place.Delta.Keys[n-1]
		if now.prints[source.Print(key)] > 0 && source.IsDistinctive(place.Delta.New[n-1]) && now.prints[source.Print(key)] == occurrences(place.Delta.Keys, key) {
			delete(f.suspects, k.Record.ID)
			return nil, true, nil
		}
	}
	return []lostLines{{Copy: k, path: path, place: place, sought: rarest(place.Delta.New, lines)}}, false, nil
}

func occurrences(keys []uint64, key uint64) (n int) {
	for _, k := range keys {
		if k == key {
			n++
		}
	}
	return n
}
