package importer

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/imports"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// importPlan holds the records that an import is about to store.
type importPlan struct {
	index.Assumed
	added, updated []string
	warnings       []Skipped
}

func planImport(ctx context.Context, s *snapshot.Snapshot, items []imports.Item) (importPlan, error) {
	plan := importPlan{Assumed: index.Assumed{Notes: map[string]string{}}}
	var fresh []imports.Item
	for _, item := range underKnownIDs(s, items) {
		switch e := s.Index.Entry(item.ID); {
		case len(e.Copies) > 0:
			planUpdate(s, &plan, item, e)
		case item.Path == exportfile.Path && (e.Stranded() || s.Queue.Dropped(item.ID)):
			// The export merely lags behind this clone.
		default:
			fresh = append(fresh, item)
		}
	}
	homes, err := findHomes(ctx, s, fresh)
	for i, copies := range homes {
		for _, k := range copies {
			plan.store(k.Commit, k.Record)
		}
		plan.added = append(plan.added, fresh[i].ID)
		plan.warn(fresh[i], fresh[i].Doubts...)
		if fresh[i].Retired {
			plan.store(copies[len(copies)-1].Commit, retirement(fresh[i]))
		}
	}
	return plan, err
}

func (p *importPlan) store(commit string, r decision.Record) {
	if commit == "" {
		p.Queued = append(p.Queued, r)
	} else {
		carry.AddNote(p.Notes, commit, r)
	}
}

func (p *importPlan) warn(item imports.Item, reasons ...string) {
	if len(reasons) > 0 {
		p.warnings = append(p.warnings, Skipped{Path: item.Path, Reason: strings.Join(reasons, "; ")})
	}
}

// planUpdate follows the status of an architecture decision record. The words
// of a known decision stay as they are, since it may have been edited here.
func planUpdate(s *snapshot.Snapshot, plan *importPlan, item imports.Item, e *index.Entry) {
	first := e.Copies[0]
	if item.Source != imports.ADR || first.Commit == "" || e.Raw != "" {
		return
	}
	missing := slices.DeleteFunc(item.Supersedes, func(id string) bool { return slices.Contains(e.Supersedes, id) })
	retire := item.Retired && e.Status(s.Now).InForce() && !s.Index.EverRetired(e.ID)
	if len(missing) > 0 {
		revised := decision.Record{ID: e.ID, Body: e.Body, Anchors: first.Record.Anchors}
		revised.Supersedes = slices.Concat(e.Supersedes, missing)
		revised.Revision = e.Revision + 1
		plan.store(first.Commit, revised)
	}
	if retire {
		plan.store(s.Refs.Head, retirement(item))
	}
	if isRevived(s, item, e) {
		plan.warn(item, `left out its new status: an earlier import has retired it for good: record it again with "git why note"`)
	}
	if retire || len(missing) > 0 {
		plan.updated = append(plan.updated, e.ID)
	}
}

// isRevived reports whether the file puts a decision in force that an import has retired.
func isRevived(s *snapshot.Snapshot, item imports.Item, e *index.Entry) bool {
	hasEnded := item.Retired || len(item.SupersededBy) > 0 || item.Exported
	return !hasEnded && e.Status(s.Now) == decision.Retired && len(s.Index.Entry(retirement(item).ID).Copies) > 0
}

// retirement returns the same event in every clone that imports item.
func retirement(item imports.Item) decision.Record {
	text := "Retire the decision " + item.ID
	return decision.Record{
		ID:      decision.DeriveID(text, time.Unix(0, 0)),
		Body:    decision.Body{Text: text, Because: item.RetiredBecause, Retires: item.ID},
		Anchors: decision.Anchors{Files: []decision.File{{Path: "."}}},
	}
}
