package snapshot

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Present reports an entry as a decision, without looking for its lines.
func (s *Snapshot) Present(e *index.Entry) decision.Decision {
	d := decision.Decision{
		ID: e.ID, Text: e.Text, Because: e.Because, Rejected: lists.NonNil(e.Rejected), Constraints: lists.NonNil(e.Constraints),
		Status: e.Status(s.Now), Supersedes: lists.NonNil(e.Supersedes), SupersededBy: lists.NonNil(e.SupersededBy),
		RetiredBecause: e.RetiredBecause, Expires: e.Expires, Agent: e.Agent, Source: e.Source, Details: lists.NonNil(e.Extra),
		Links: lists.NonNil(e.Links), Commits: []string{}, Fate: decision.Unchecked,
	}
	files, globs := e.Where()
	d.Files, d.Globs = lists.NonNil(files), lists.NonNil(globs)
	d.Author, d.Date = e.Recorded()
	for _, c := range e.Copies {
		if c.Commit == "" {
			continue
		}
		d.Commits = append(d.Commits, c.Commit)
		if d.Commit == "" {
			d.Commit, d.Subject = c.Commit, c.Subject
		}
	}
	return d
}

// PresentAll reports entries as decisions, with what has become of their lines.
func (s *Snapshot) PresentAll(ctx context.Context, entries []*index.Entry) ([]decision.Decision, error) {
	active := slices.DeleteFunc(slices.Clone(entries), func(e *index.Entry) bool { return e.Status(s.Now) != decision.Active })
	if err := s.Follow(ctx, active); err != nil {
		return nil, err
	}
	decisions := lists.NonNil(lists.Map(entries, s.Present))
	for i, e := range entries {
		tracks := s.Index.Tracks(e)
		if decisions[i].Status != decision.Active || len(tracks) < len(e.Copies) {
			continue
		}
		fate, err := s.Lines().Fate(ctx, tracks)
		if err != nil {
			return nil, err
		}
		decisions[i].Fate, decisions[i].Stale = fate, fate.Stale()
	}
	return decisions, nil
}

// PresentList is [Snapshot.PresentAll], or with skipStale only [Snapshot.Present].
func (s *Snapshot) PresentList(ctx context.Context, entries []*index.Entry, skipStale bool) ([]decision.Decision, error) {
	if skipStale {
		return lists.NonNil(lists.Map(entries, s.Present)), nil
	}
	return s.PresentAll(ctx, entries)
}

// Entries reads the entries that refs name.
func (s *Snapshot) Entries(refs []index.Ref) []*index.Entry {
	entries := make([]*index.Entry, len(refs))
	for i, ref := range refs {
		entries[i] = s.Index.Entry(ref.ID)
	}
	return entries
}

// InForce deletes from refs those that are not in force.
func (s *Snapshot) InForce(refs []index.Ref) []index.Ref {
	return slices.DeleteFunc(refs, func(ref index.Ref) bool { return !ref.InForce(s.Now) })
}

// LastCommit returns the last commit that carries e, if any.
func LastCommit(e *index.Entry) (commit string) {
	for _, c := range e.Copies {
		if c.Commit != "" {
			commit = c.Commit
		}
	}
	return commit
}

// Standing orders the entries in force before the others.
func (s *Snapshot) Standing(e *index.Entry) int {
	if e.Status(s.Now).InForce() {
		return 0
	}
	return 1
}

// WarnOfDamage tells of the first few records and settings that cannot be read.
func (s *Snapshot) WarnOfDamage() {
	const most = 3
	for _, err := range s.Misconfigured {
		s.Warnf("%v", err)
	}
	n := 0
	for damage := range s.Index.Damages() {
		n++
		if n > most {
			break
		}
		s.Warnf("%s", damage.Text)
	}
}
