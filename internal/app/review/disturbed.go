package review

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// disturbed asks, of each lost line, what explain would have said before the change.
func (r *reviewer) disturbed(ctx context.Context, files []*File) ([]Finding, error) {
	before := r.TracingFrom(r.base)
	findings := []Finding{}
	for _, f := range files {
		covered, err := before.Cover(ctx, snapshot.Subject{Target: session.Target{Path: f.OldPath}, Text: f.Old}, f.Lost, true)
		if err != nil {
			return nil, err
		}
		bookkeeping := sync.OnceValue(f.Bookkeeping)
		for _, line := range covered {
			for _, e := range r.upset(line) {
				if isForeign(e) && bookkeeping().Routine(line.Number, e.Text) {
					continue
				}
				finding := r.findingFor(&findings, e)
				if n := len(finding.Places); n == 0 || finding.Places[n-1].Path != f.Path {
					finding.Places = append(finding.Places, Place{Path: f.Path, Line: f.NewLine(line.Number), Text: quoted(f.Old[line.Number-1])})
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
		if isForeign(r.Index.Entry(f.ID)) {
			commits = lists.AddOnce(commits, f.Commit)
		}
	}
	if len(commits) == 0 || r.Reader.Partial {
		return findings, nil
	}
	written, err := r.Reader.Written(ctx, commits)
	return slices.DeleteFunc(findings, func(f Finding) bool {
		lost := 0
		for _, p := range f.Places {
			lost += p.Lost
		}
		return isForeign(r.Index.Entry(f.ID)) && 10*lost < written[f.Commit]
	}), err
}

func isForeign(e *index.Entry) bool { return e.Copies[0].Has(index.Foreign) }

// upset returns the decisions that losing line disturbs: the latest one known
// to be about it, and those for which it is still as it was.
func (r *reviewer) upset(line snapshot.CoveredLine) (entries []*index.Entry) {
	hits := slices.DeleteFunc(line.Hits, func(h snapshot.Hit) bool { return h.Certainty == anchor.Unsure || r.own[h.Entry.ID] })
	for _, h := range hits {
		if r.predates(h.Entry) && (h.Step == hits[0].Step || line.EditedSince(h) == "") {
			entries = append(entries, h.Entry)
		}
	}
	return entries
}

func (r *reviewer) findingFor(findings *[]Finding, e *index.Entry) *Finding {
	i := slices.IndexFunc(*findings, func(f Finding) bool { return f.ID == e.ID })
	if i < 0 {
		i, *findings = len(*findings), append(*findings, Finding{Decision: r.Present(e)})
	}
	return &(*findings)[i]
}

func quoted(line string) string { return textfile.Shorten(strings.TrimSpace(line), 200) }
