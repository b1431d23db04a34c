package why

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/anchor"
	"github.com/gitwhy/git-why/internal/history"
	"github.com/gitwhy/git-why/internal/index"
	"github.com/gitwhy/git-why/internal/review"
	"github.com/gitwhy/git-why/internal/textfile"
)

// disturbed asks, of each lost line, what explain would have said before the change.
func (r *reviewer) disturbed(ctx context.Context, files []*review.File) ([]Finding, error) {
	before := *r.session
	before.refs.Head, before.queued, before.lineage = r.base, nil, r.tracer()
	findings := []Finding{}
	for _, f := range files {
		covered, err := before.cover(ctx, subject{target: target{path: f.OldPath}, text: f.Old}, f.Lost, true)
		if err != nil {
			return nil, err
		}
		for _, line := range covered {
			for _, e := range r.upset(line) {
				finding := r.findingFor(&findings, e)
				if n := len(finding.Places); n == 0 || finding.Places[n-1].Path != f.Path {
					finding.Places = append(finding.Places, Place{Path: f.Path, Line: f.NewLine(line.number), Text: quoted(f.Old[line.number-1])})
				}
				finding.Places[len(finding.Places)-1].Lost++
			}
		}
	}
	return findings, nil
}

// upset returns the decisions that losing line disturbs: the latest one known
// to be about it, and those for which it is still as it was.
func (r *reviewer) upset(line coveredLine) (entries []*index.Entry) {
	hits := slices.DeleteFunc(line.hits, func(h hit) bool { return h.certainty == anchor.Unsure || r.own[h.entry.ID] })
	for _, h := range hits {
		if r.predates(h.entry) && (h.step == hits[0].step || line.editedSince(h) == "") {
			entries = append(entries, h.entry)
		}
	}
	return entries
}

func (r *reviewer) findingFor(findings *[]Finding, e *index.Entry) *Finding {
	i := slices.IndexFunc(*findings, func(f Finding) bool { return f.ID == e.ID })
	if i < 0 {
		i, *findings = len(*findings), append(*findings, Finding{Decision: r.present(e)})
	}
	return &(*findings)[i]
}

func quoted(line string) string { return textfile.Shorten(strings.TrimSpace(line), 200) }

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
