package why

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/history"
	"github.com/gitwhy/git-why/internal/review"
)

// reproposed looks for the options that earlier decisions rejected.
func (r *reviewer) reproposed(ctx context.Context, files []*review.File) ([]Finding, error) {
	findings, lookout := []Finding{}, review.NewLookout(files)
	if lookout.Idle() {
		return findings, nil
	}
	about, inUse := map[*review.File][]string{}, map[string]bool{}
	for e := range r.ix.Entries("") {
		if !r.predates(e) {
			continue
		}
		covers := func(f *review.File) bool {
			if about[f] == nil {
				about[f] = distinctIDs(slices.AppendSeq(r.about([]string{f.Path, f.OldPath}), r.ix.ProjectWide()), nil)
			}
			return slices.Contains(about[f], e.ID)
		}
		for _, seen := range lookout.Sight(&e.Body, covers) {
			if _, known := inUse[seen.Unless]; !known && seen.Unless != "" {
				var err error
				if inUse[seen.Unless], err = r.baseUses(ctx, seen.Unless); err != nil {
					return nil, err
				}
			}
			if !inUse[seen.Unless] {
				finding := r.findingFor(&findings, e)
				finding.Places = append(finding.Places, Place{Path: seen.File.Path, Line: seen.Line, Text: quoted(seen.File.New[seen.Line-1]), Rejection: &seen.Rejection})
			}
		}
	}
	return findings, nil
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
