package why

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/internal/app/review"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/text/textfile"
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
		bookkeeping := sync.OnceValue(f.Bookkeeping)
		for _, line := range covered {
			for _, e := range r.upset(line) {
				if isForeign(e) && bookkeeping().Routine(line.number, e.Text) {
					continue
				}
				finding := r.findingFor(&findings, e)
				if n := len(finding.Places); n == 0 || finding.Places[n-1].Path != f.Path {
					finding.Places = append(finding.Places, Place{Path: f.Path, Line: f.NewLine(line.number), Text: quoted(f.Old[line.number-1])})
				}
				finding.Places[len(finding.Places)-1].Lost++
			}
		}
	}
	return r.withoutGrazed(ctx, findings)
}

// withoutGrazed drops the records of other tools that lose less than a tenth of
// their lines. Those cover all that their commit wrote, so that nearly every
// change would disturb one.
func (r *reviewer) withoutGrazed(ctx context.Context, findings []Finding) ([]Finding, error) {
	var commits []string
	for _, f := range findings {
		if isForeign(r.ix.Entry(f.ID)) {
			commits = addOnce(commits, f.Commit)
		}
	}
	if len(commits) == 0 || r.reader.Partial {
		return findings, nil
	}
	written, err := r.reader.Written(ctx, commits)
	return slices.DeleteFunc(findings, func(f Finding) bool {
		lost := 0
		for _, p := range f.Places {
			lost += p.Lost
		}
		return isForeign(r.ix.Entry(f.ID)) && 10*lost < written[f.Commit]
	}), err
}

func isForeign(e *index.Entry) bool { return e.Copies[0].Has(index.Foreign) }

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
