package why

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/app/review"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/index"
)

// reproposed looks for the options that earlier decisions rejected.
func (r *reviewer) reproposed(ctx context.Context, files []*review.File) ([]Finding, error) {
	findings, lookout := []Finding{}, review.NewLookout(files)
	if lookout.Idle() {
		return findings, nil
	}
	a := adviser{reviewer: r, direct: map[*review.File][]string{}, inUse: map[string]bool{}}
	for e := range r.ix.Entries("") {
		if !r.predates(e) {
			continue
		}
		for _, seen := range lookout.Sight(&e.Body, func(f *review.File) review.Bearing { return a.bearing(e, f) }) {
			counts, err := a.counts(ctx, seen)
			if err != nil {
				return nil, err
			}
			if counts {
				finding := r.findingFor(&findings, e)
				place := Place{Path: seen.File.Path, Line: seen.Line, Text: quoted(seen.File.New[seen.Line-1]), Rejection: &seen.Rejection}
				finding.Places = append(finding.Places, place)
			}
		}
	}
	return findings, nil
}

// adviser answers, and remembers, what the lookout cannot know from the change alone.
type adviser struct {
	*reviewer
	// direct holds the ids of the decisions about each file, and inUse says
	// whether the base has a name.
	direct map[*review.File][]string
	inUse  map[string]bool
}

func (a *adviser) bearing(e *index.Entry, f *review.File) review.Bearing {
	if _, known := a.direct[f]; !known {
		a.direct[f] = distinctIDs(a.about([]string{f.Path, f.OldPath}), nil)
	}
	if slices.Contains(a.direct[f], e.ID) {
		return review.Direct
	}
	if paths, _ := e.Where(); slices.Contains(paths, ".") {
		return review.ProjectWide
	}
	return review.Elsewhere
}

func (a *adviser) counts(ctx context.Context, seen review.Sighting) (_ bool, err error) {
	if _, known := a.inUse[seen.Unless]; !known && seen.Unless != "" {
		a.inUse[seen.Unless], err = a.baseUses(ctx, seen.Unless)
	}
	return !a.inUse[seen.Unless], err
}

// baseUses reports whether the project's code had a name before the change. A
// partial clone would have to fetch every file to tell, and so assumes that it did.
func (r *reviewer) baseUses(ctx context.Context, name string) (bool, error) {
	if r.reader.Partial || r.base == "" {
		return r.reader.Partial, nil
	}
	out, err := r.git.Run(ctx, "grep", "--no-color", "--full-name", "--no-recurse-submodules", "-I", "-l", "-z", "-i", "-F", "-e", name, r.base, "--")
	if gitx.ExitCode(err) == 1 {
		return false, nil
	}
	for match := range strings.SplitSeq(string(out), "\x00") {
		if path, ok := strings.CutPrefix(match, r.base+":"); ok && review.IsCode(path) {
			blob, err := r.reader.Blob(r.base, path)
			if lines, _ := history.Lines(blob); err != nil || review.Uses(lines, name) {
				return true, err
			}
		}
	}
	return false, err
}
