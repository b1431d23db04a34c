package snapshot

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// addPendingHits puts first the pending decisions that claim lines of a file, and
// those that wait for whatever the next commit changes there.
func (s *Snapshot) addPendingHits(ctx context.Context, hits map[int][]Hit, path string, text []string) error {
	if len(s.Queued) == 0 || s.committed {
		return nil
	}
	change, err := s.Lines().Uncommitted(ctx, path)
	if err != nil {
		return err
	}
	found := map[int][]Hit{}
	for _, it := range s.Queued {
		e := s.Index.Entry(it.Record.ID)
		if e.IsEvent() {
			continue
		}
		claimed, err := s.pendingHits(ctx, it, path, text, change)
		if err != nil {
			return err
		}
		for _, h := range claimed {
			h.Entry, h.InForce, h.Guessed = e, e.Status(s.Now).InForce(), it.Record.Guessed
			found[h.Line] = append(found[h.Line], h)
		}
	}
	for line, pending := range found {
		hits[line] = sift(append(pending, hits[line]...))
	}
	return nil
}

// pendingHits takes the uncommitted change to the file, which is nil if there is none.
func (s *Snapshot) pendingHits(ctx context.Context, it pending.Item, path string, text []string, change *compare.Comparison) ([]Hit, error) {
	var hits []Hit
	isWritten := func(line int) bool {
		return change != nil && line <= len(change.New.Lines) && (!change.Link(line).Found() || change.Link(line).Edited)
	}
	if it.Waiting() && !it.Record.Placement.Elsewhere && it.OnBranch(s.Refs) && anchor.Names(it.Record.Anchors, path) && !it.HasClaim(path) {
		broad := !slices.Contains(it.Record.Paths(), path)
		for line := 1; line <= len(text); line++ {
			if isWritten(line) {
				hits = append(hits, Hit{Mark: locate.Mark{Line: line, Certainty: anchor.Exact}, Broad: broad})
			}
		}
	}
	for _, claim := range it.Claims {
		if claim.Path != path && (change == nil || claim.Path != change.Old.Path) {
			continue
		}
		links, err := claim.Follow(ctx, s.Reader, text)
		if err != nil {
			return nil, err
		}
		for line, link := range links {
			h := Hit{Mark: locate.Mark{Line: line, Certainty: anchor.Exact}, Ranged: true, snapshot: claim.Line(link.From)}
			if link.Edited {
				h.Certainty = anchor.Altered
			}
			if !link.Edited || claim.Named || isWritten(line) {
				hits = append(hits, h)
			}
		}
	}
	return hits, nil
}

// pendingBeforeRename returns the pending decisions that claim lines of a file
// under the name that it had before an uncommitted rename.
func (s *Snapshot) pendingBeforeRename(ctx context.Context, path string) (refs []index.Ref, err error) {
	for _, it := range s.Queued {
		if s.committed || !slices.ContainsFunc(it.Claims, func(c pending.Claim) bool { return !s.Exists(c.Path) }) {
			continue
		}
		change, err := s.Lines().Uncommitted(ctx, path)
		if err != nil {
			return nil, err
		}
		if change != nil && it.HasClaim(change.Old.Path) {
			refs = append(refs, s.Index.Entry(it.Record.ID).Ref())
		}
	}
	return refs, nil
}
