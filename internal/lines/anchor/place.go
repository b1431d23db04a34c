package anchor

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// Place is what a record covers in one file of the commit that carries it.
type Place struct {
	Delta *history.Delta
	Lines Lines
	// Ranged is set if the record names lines there. Otherwise it covers those
	// that the commit changed.
	Ranged bool
	// Broad is set if the record names only a folder or a pattern above the file.
	Broad bool
}

// Names reports whether a is about path, or a folder or a pattern above it.
// With no files and no globs, it is about every file.
func Names(a decision.Anchors, path string) bool {
	return path != Export && (len(a.Files)+len(a.Globs) == 0 ||
		slices.ContainsFunc(a.Files, func(f decision.File) bool { return f.Covers(path) }) ||
		slices.ContainsFunc(a.Globs, func(glob string) bool { return gitx.MatchGlob(glob, path) }))
}

// HasLines reports whether a names lines in any file, written or deleted.
func HasLines(a decision.Anchors) bool {
	return slices.ContainsFunc(a.Files, func(f decision.File) bool { return len(f.Spans) > 0 || f.Removal })
}

// IsVague reports whether a may say less than the record's note does.
func IsVague(a decision.Anchors) bool { return a.Abridged != "" || len(a.Files)+len(a.Globs) == 0 }

// Find returns the place of a in the file at path in commit.
func Find(ctx context.Context, reader *history.Reader, a decision.Anchors, commit, path string) (Place, error) {
	delta, err := reader.DeltaAt(ctx, commit, path)
	if delta == nil || path == Export {
		return Place{}, err
	}
	place := Place{Delta: delta, Lines: Lines{}}
	i := slices.Index(a.Paths(), path)
	switch {
	case i >= 0 && a.Files[i].Removal:
	case a.Older && a.Abridged == "" && !HasLines(a): // about older lines, and it does not say which
	case i >= 0 && len(a.Files[i].Spans) > 0:
		place.Ranged = true
		place.Lines, err = locateIn(reader, commit, a.Files[i], delta)
	case Names(a, path):
		certainty, err := wholeChange(ctx, reader, a, commit)
		for _, line := range delta.Added() {
			place.Lines[line] = certainty
		}
		place.Broad = i < 0 && len(a.Files)+len(a.Globs) > 0 || certainty == Unsure
		return place, err
	default:
		place.Ranged = true
		err = findRenamed(reader, a, commit, place)
	}
	return place, err
}

// wholeChange says whether all that commit changed under a belongs to a. For
// abridged anchors, their tally tells.
func wholeChange(ctx context.Context, reader *history.Reader, a decision.Anchors, commit string) (Certainty, error) {
	const maxFiles = 1000
	if a.Abridged == "" {
		return Exact, nil
	}
	changes, err := reader.Changes(ctx, commit)
	if err != nil || a.Abridged == "-" || len(changes) > maxFiles {
		return Unsure, err
	}
	var keys []uint64
	for _, c := range changes {
		if !Names(a, c.Path) {
			continue
		}
		delta, err := reader.Delta(c)
		if err != nil {
			return Unsure, err
		}
		for _, line := range delta.Added() {
			keys = append(keys, delta.Keys[line-1])
		}
	}
	if source.Tally(keys) != a.Abridged {
		return Unsure, nil
	}
	return Exact, nil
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
		found := Locate(f, place.Delta)
		if slices.ContainsFunc(found.Numbers(), func(line int) bool {
			return found[line] == Exact && place.Delta.Diff().Added[line-1] && source.IsDistinctive(place.Delta.New[line-1])
		}) {
			for line, certainty := range found {
				place.Lines.mark(line, line, certainty)
			}
		}
	}
	return nil
}

// Holds reports whether commit has some of the older lines that a names. For
// lines that a's own commit wrote, [Adopter.Makes] has proved it already.
func Holds(ctx context.Context, reader *history.Reader, a decision.Anchors, commit string) (bool, error) {
	for _, f := range a.Files {
		if !a.Older || len(f.Spans) == 0 {
			continue
		}
		if place, err := Find(ctx, reader, a, commit, f.Path); err != nil || len(place.Lines) > 0 {
			return err == nil, err
		}
	}
	return !a.Older, nil
}
