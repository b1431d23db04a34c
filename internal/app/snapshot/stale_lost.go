package snapshot

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// candidateLines are lines of one file that lost ones may have become, and the
// time before which none of those was recorded.
type candidateLines struct {
	lines []int
	since int64
}

// candidates clears the suspects whose lines have plainly moved to another
// file. For the others it returns, by path, the lines of HEAD that theirs may
// have become.
func (f *staleFinder) candidates(ctx context.Context) (map[string]candidateLines, error) {
	elsewhere, err := f.search(ctx)
	if err != nil {
		return nil, err
	}
	for _, l := range f.lost {
		if len(l.sought) > 1 && slices.ContainsFunc(elsewhere[l.sought[0]], func(at history.Line) bool { return f.movedTo(l, at.Path) }) {
			f.clear(l.Record.ID)
		}
	}
	candidates := map[string]candidateLines{}
	for _, l := range f.lost {
		if f.suspects[l.Record.ID] == nil {
			continue
		}
		name := f.currentName(ctx, l)
		if len(l.place.Lines) == 0 {
			if name != l.path {
				f.clear(l.Record.ID)
			}
			continue
		}
		lines := f.inPlaceOf(l, name)
		for _, text := range l.sought {
			lines = append(lines, elsewhere[text]...)
		}
		for _, at := range lines {
			c := candidates[at.Path]
			candidates[at.Path] = candidateLines{append(c.lines, at.Number), min(cmp.Or(c.since, l.since()), l.since())}
		}
	}
	return candidates, nil
}

// since allows for the clocks of later commits to be somewhat behind.
func (l lostLines) since() int64 {
	const skew = 7 * 24 * time.Hour
	return max(1, min(l.Authored.Unix(), l.Committed().Unix())-int64(skew.Seconds()))
}

// search looks through all of HEAD, once, for the lost lines.
func (f *staleFinder) search(ctx context.Context) (map[string][]history.Line, error) {
	const mostPlaces = 5
	var sought []string
	for _, l := range f.lost {
		sought = append(sought, l.sought...)
	}
	if len(sought) == 0 || f.Reader.Partial {
		return nil, nil
	}
	found, err := f.Reader.Grep(ctx, f.Refs.Head, sought, mostPlaces)
	for text := range found {
		found[text] = slices.DeleteFunc(found[text], func(at history.Line) bool {
			return at.Path == anchor.Export || len(f.file(at.Path).text) < at.Number
		})
	}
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

// movedTo reports whether the file at path has gained all the lines that
// were sought since the decision's commit.
func (f *staleFinder) movedTo(l lostLines, path string) bool {
	if slices.ContainsFunc(l.sought, func(text string) bool { return f.file(path).prints[source.Print(source.Key(text))] == 0 }) {
		return false
	}
	blob, _ := f.Reader.Blob(l.Commit, path) // what cannot be read held no lines
	then, _ := history.Lines(blob)
	return !slices.Contains(source.Keys(then), source.Key(l.sought[0]))
}

// currentName returns the name that the file of l, or one in its folder, has at
// HEAD if it was renamed.
func (f *staleFinder) currentName(ctx context.Context, l lostLines) string {
	if kind, _ := f.Reader.Kind(f.Refs.Head, l.path); kind != "" || f.Reader.Partial {
		return l.path
	}
	changes, _ := f.Reader.Between(ctx, l.Commit, f.Refs.Head) // it only adds a place to look
	within := decision.File{Path: l.path}.Covers
	if i := slices.IndexFunc(changes, func(c history.Change) bool { return within(c.OldPath) && !within(c.Path) }); i >= 0 {
		return changes[i].Path
	}
	return l.path
}

// inPlaceOf returns the lines of a file that look like the lost ones, and the
// new lines that stand where those stood.
func (f *staleFinder) inPlaceOf(l lostLines, path string) (found []history.Line) {
	const most = 20
	within := false
	for i, link := range compare.Match(l.place.Delta.New, f.file(path).text) {
		if link.From > 0 {
			within = l.place.Lines[link.From] > 0 || l.place.Lines[link.To+1] > 0
		}
		if l.place.Lines[link.From] > 0 || link.From == 0 && (within || i == 0) {
			found = append(found, history.Line{Path: path, Number: i + 1})
		}
	}
	return found[:min(len(found), most)]
}
