package anchor

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// Place is what a record covers in one file of the commit that carries it.
type Place struct {
	Delta *source.Delta
	Lines Lines
	// Ranged is set if the record names lines there. Otherwise it covers those
	// that the commit changed.
	Ranged bool
	// Broad is set if the record names only a folder or a pattern above the file.
	Broad bool
}

// Names reports whether a is about path, or a folder or a pattern above it.
// With no files and no globs, it is about every file. A file with the name of
// the export counts only where a names it.
func Names(a decision.Anchors, path string) bool {
	if path == exportfile.Path {
		return slices.Contains(a.Paths(), path)
	}
	return len(a.Files)+len(a.Globs) == 0 ||
		slices.ContainsFunc(a.Files, func(f decision.File) bool { return f.Covers(path) }) ||
		slices.ContainsFunc(a.Globs, func(glob string) bool { return gitx.MatchGlob(glob, path) })
}

// HasLines reports whether a names lines in any file, written or deleted.
func HasLines(a decision.Anchors) bool {
	return slices.ContainsFunc(a.Files, func(f decision.File) bool { return len(f.Spans) > 0 || f.Removal })
}

// IsVague reports whether a may say less than the record's note does.
func IsVague(a decision.Anchors) bool { return a.Abridged != "" || len(a.Files)+len(a.Globs) == 0 }

// Find returns the place of a in the file at path in commit.
func (r *Reader) Find(a decision.Anchors, commit, path string) (Place, error) {
	c, err := r.ChangeOf(commit)
	if err != nil {
		return Place{}, err
	}
	file, err := c.Result(path)
	if err != nil || file.ID == "" || isExport(path, file.Lines) {
		return Place{}, err
	}
	delta, err := c.Delta(path)
	if err != nil {
		return Place{}, err
	}
	place := Place{Delta: delta, Lines: Lines{}}
	i := slices.Index(a.Paths(), path)
	switch {
	case i >= 0 && a.Files[i].Removal:
	case a.Older && a.Abridged == "" && !HasLines(a): // about older lines, and it does not say which
	case i >= 0 && len(a.Files[i].Spans) > 0:
		place.Ranged = true
		place.Lines, err = locateIn(r.Reader, commit, a.Files[i], delta)
	case Names(a, path):
		lines, certainty, err := c.wholeChange(a, path)
		for _, line := range lines {
			place.Lines[line] = certainty
		}
		place.Broad = i < 0 && len(a.Files)+len(a.Globs) > 0 || certainty == Unsure
		return place, err
	default:
		place.Ranged = true
		err = findRenamed(r.Reader, a, commit, place)
	}
	return place, err
}

func isExport(path string, lines []string) bool {
	return path == exportfile.Path && exportfile.Is(path, []byte(strings.Join(lines[:min(len(lines), 20)], "\n")))
}

// wholeChange returns the lines at path of a record that names none there. If
// it is abridged, its tally tells whether they are all its own.
func (c *Change) wholeChange(a decision.Anchors, path string) ([]int, Certainty, error) {
	lines, err := c.Claimed(path, func(path string) bool { return Names(a, path) })
	if err != nil || a.Abridged == "" {
		return lines, Exact, err
	}
	const maxFiles = 1000
	if a.Abridged == "-" || len(c.Changes) > maxFiles {
		return lines, Unsure, nil
	}
	if tally, err := c.tally(a); err != nil || tally == a.Abridged {
		return lines, Exact, err
	}
	if tally, err := c.tallyAdded(a); err != nil || tally != a.Abridged {
		return lines, Unsure, err
	}
	delta, err := c.Delta(path)
	if err != nil {
		return nil, Unsure, err
	}
	return delta.Added(), Exact, nil
}

// findRenamed looks for the spans of files that the commit does not have, as
// after a rebase across a rename. Only distinctive, added lines count.
func findRenamed(reader *history.Reader, a decision.Anchors, commit string, place Place) error {
	for _, f := range a.Files {
		if len(f.Spans) == 0 || f.Spans[0].Hash == "" {
			continue
		}
		kind, err := reader.Kind(commit, f.Path)
		if err != nil {
			return err
		}
		if kind != "" {
			continue
		}
		found := locate(f, place.Delta)
		recognised := func(line int) bool {
			return found[line] == Exact || slices.Contains(f.Prints, source.Print(place.Delta.Keys[line-1]))
		}
		if slices.ContainsFunc(found.Numbers(), func(line int) bool {
			return recognised(line) && place.Delta.Diff().Added[line-1] && source.IsDistinctive(place.Delta.New[line-1])
		}) {
			for line, certainty := range found {
				place.Lines.mark(line, line, certainty)
			}
		}
	}
	return nil
}
