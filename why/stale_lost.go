package why

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/anchor"
	"github.com/gitwhy/git-why/internal/history"
	"github.com/gitwhy/git-why/internal/lineage"
	"github.com/gitwhy/git-why/internal/source"
)

// candidates clears the suspects whose lines have plainly moved to another
// file. For the others it returns, by path, the lines of HEAD that theirs may
// have become.
func (f *staleFinder) candidates(ctx context.Context) (map[string][]int, error) {
	elsewhere, err := f.search(ctx)
	for _, l := range f.lost {
		if slices.ContainsFunc(slices.Collect(maps.Keys(elsewhere)), func(path string) bool { return f.movedTo(l, path) }) {
			delete(f.suspects, l.Record.ID)
		}
	}
	candidates := map[string][]int{}
	for _, l := range f.lost {
		if !f.suspects[l.Record.ID] {
			continue
		}
		if lines := f.inPlaceOf(l); len(lines) > 0 {
			candidates[l.path] = append(candidates[l.path], lines...)
		}
		for path, lines := range elsewhere {
			for _, n := range lines {
				if text := f.file(path).text[n-1]; slices.ContainsFunc(l.sought, func(s string) bool { return strings.Contains(text, s) }) {
					candidates[path] = append(candidates[path], n)
				}
			}
		}
	}
	return candidates, err
}

// search looks through all of HEAD, once, for the lost lines.
func (f *staleFinder) search(ctx context.Context) (map[string][]int, error) {
	var sought []string
	for _, l := range f.lost {
		sought = append(sought, l.sought...)
	}
	if len(sought) == 0 || f.reader.Partial {
		return nil, nil
	}
	found, err := f.reader.Grep(ctx, f.refs.Head, sought, 5*len(sought))
	maps.DeleteFunc(found, func(path string, lines []int) bool {
		return path == anchor.Export || len(f.file(path).text) < slices.Max(lines)
	})
	return found, err
}

// rarest returns the few of these lines that are least likely to stand anywhere else.
func rarest(text []string, lines []int) (texts []string) {
	const most, longest = 3, 500
	for _, n := range lines {
		if line := strings.TrimSpace(text[n-1]); len(line) < longest && source.IsDistinctive(line) {
			texts = append(texts, line)
		}
	}
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	texts = slices.Compact(texts)
	return texts[:min(len(texts), most)]
}

// movedTo reports whether the file at path has gained several lost lines, and
// all that were sought, since the decision's commit.
func (f *staleFinder) movedTo(l lostLines, path string) bool {
	if len(l.sought) < 2 || slices.ContainsFunc(l.sought, func(text string) bool { return f.file(path).prints[source.Print(source.Key(text))] == 0 }) {
		return false
	}
	blob, _ := f.reader.Blob(l.Commit, path) // what cannot be read held no lines
	then, _ := history.Lines(blob)
	return !slices.Contains(source.Keys(then), source.Key(l.sought[0]))
}

// inPlaceOf returns the lines that look like the lost ones, and the new lines
// that stand where those stood.
func (f *staleFinder) inPlaceOf(l lostLines) (found []int) {
	const most = 20
	within := false
	for i, link := range lineage.Match(l.place.Delta.New, f.file(l.path).text) {
		if link.From > 0 {
			within = l.place.Lines[link.From] > 0 || l.place.Lines[link.To+1] > 0
		}
		if l.place.Lines[link.From] > 0 || link.From == 0 && (within || i == 0) {
			found = append(found, i+1)
		}
	}
	return found[:min(len(found), most)]
}
