package why

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/index"
)

// present reports an entry as a decision, without looking whether it is stale.
func (s *session) present(e *index.Entry) decision.Decision {
	d := decision.Decision{
		ID: e.ID, Text: e.Text, Because: e.Because, Rejected: list(e.Rejected), Constraints: list(e.Constraints),
		Status: e.Status(s.now), Supersedes: list(e.Supersedes), SupersededBy: list(e.SupersededBy),
		RetiredBecause: e.RetiredBecause, Expires: e.Expires, Agent: e.Agent, Source: e.Source, Details: list(e.Extra),
		Commits: []string{},
	}
	files, globs := e.Where()
	d.Files, d.Globs = list(files), list(globs)
	d.Author, d.Date = e.Recorded()
	for _, c := range e.Copies {
		if c.Commit == "" {
			continue
		}
		if d.Commits = append(d.Commits, c.Commit); d.Commit == "" {
			d.Commit, d.Subject = c.Commit, c.Subject
		}
	}
	return d
}

// presentAll reports entries as decisions, stale or not.
func (s *session) presentAll(ctx context.Context, entries []*index.Entry) ([]decision.Decision, error) {
	stale, err := s.stale(ctx, entries)
	decisions := make([]decision.Decision, len(entries))
	for i, e := range entries {
		decisions[i] = s.present(e)
		decisions[i].Stale = stale[e.ID]
	}
	return decisions, err
}

// presentList is presentAll, or with skipStale only present.
func (s *session) presentList(ctx context.Context, entries []*index.Entry, skipStale bool) (decisions []decision.Decision, err error) {
	if !skipStale {
		return s.presentAll(ctx, entries)
	}
	for _, e := range entries {
		decisions = append(decisions, s.present(e))
	}
	return decisions, nil
}

// list makes sure that JSON shows [] and not null.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// find returns the one decision that an id or a prefix of it names.
func (s *session) find(typed string) (*index.Entry, error) {
	id := strings.ToLower(strings.TrimSpace(typed))
	if id == "" {
		return nil, fmt.Errorf("no id given: %q lists them", "git why log")
	}
	var found []*index.Entry
	for e := range s.ix.Entries(id) {
		if found = append(found, e); e.ID == id || len(found) > 3 {
			break
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		var ids []string
		for _, e := range found {
			ids = append(ids, e.ID)
		}
		return nil, fmt.Errorf("the id %q is ambiguous, as %s begin with it: type more of it", typed, strings.Join(ids, " and "))
	case s.ix.Entry(id).Stranded():
		return nil, fmt.Errorf("the decision %q is on no commit that HEAD reaches: switch to its branch", typed)
	}
	return nil, fmt.Errorf("no decision %q: \"git why log --all\" lists them", typed)
}

func (s *session) entries(refs []index.Ref) []*index.Entry {
	entries := make([]*index.Entry, len(refs))
	for i, ref := range refs {
		entries[i] = s.ix.Entry(ref.ID)
	}
	return entries
}

func (s *session) inForce(refs []index.Ref) []index.Ref {
	return slices.DeleteFunc(refs, func(ref index.Ref) bool { return !ref.InForce(s.now) })
}
