package review

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/index"
)

// reproposed looks for the options that earlier decisions rejected.
func (r *reviewer) reproposed(ctx context.Context, files []*File) ([]Finding, error) {
	findings, lookout := []Finding{}, NewLookout(files)
	if lookout.Idle() {
		return findings, nil
	}
	a := adviser{reviewer: r, direct: map[*File][]string{}, inUse: map[string]bool{}}
	for e := range r.Index.Entries("") {
		if !r.predates(e) {
			continue
		}
		for _, seen := range lookout.Sight(&e.Body, func(f *File) Bearing { return a.bearing(e, f) }) {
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
	direct map[*File][]string
	inUse  map[string]bool
}

func (a *adviser) bearing(e *index.Entry, f *File) Bearing {
	if _, known := a.direct[f]; !known {
		a.direct[f] = snapshot.DistinctIDs(a.About([]string{f.Path, f.OldPath}), nil)
	}
	if slices.Contains(a.direct[f], e.ID) {
		return Direct
	}
	if paths, _ := e.Where(); slices.Contains(paths, ".") {
		return ProjectWide
	}
	return Elsewhere
}

func (a *adviser) counts(ctx context.Context, seen Sighting) (_ bool, err error) {
	if _, known := a.inUse[seen.Unless]; !known && seen.Unless != "" {
		a.inUse[seen.Unless], err = a.baseUses(ctx, seen.Unless)
	}
	return !a.inUse[seen.Unless], err
}

// baseUses reports whether the project's code had a name before the change. A
// partial clone would have to fetch every file to tell, and so assumes that it did.
func (r *reviewer) baseUses(ctx context.Context, name string) (bool, error) {
	if r.Reader.Partial || r.base == "" {
		return r.Reader.Partial, nil
	}
	paths, err := r.Reader.FilesContaining(ctx, r.base, name)
	for _, path := range paths {
		if !IsCode(path) {
			continue
		}
		blob, err := r.Reader.Blob(r.base, path)
		lines, _ := history.Lines(blob)
		if err != nil || Uses(lines, name) {
			return true, err
		}
	}
	return false, err
}
