package carry

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/trailer"
)

// Lost returns the decisions that count nowhere: no branch, tag, stash or work
// tree has their commit, or one that was made of it. Those of teammates are
// not among them.
func Lost(ctx context.Context, s *snapshot.Snapshot) ([]*index.Entry, error) {
	missed := map[string]*index.Entry{}
	for e := range s.Index.Orphans() {
		if (e.Stranded() || e.Displaced()) && !e.IsEvent() && !s.Index.EverRetired(e.ID) {
			missed[e.ID] = e
		}
	}
	if len(missed) == 0 {
		return nil, nil
	}
	elsewhere, err := findOnBranches(ctx, s, missed)
	if err == nil {
		err = findByContent(ctx, s, elsewhere, missed)
	}
	if err != nil || len(missed) == 0 {
		return nil, err
	}
	recorded := map[string]bool{}
	for e := range s.Index.Skim() {
		recorded[strings.Clone(e.Text)] = recorded[e.Text] || missed[e.ID] == nil
	}
	var lost []*index.Entry
	me := history.Whoami(ctx, s.Git)
	for _, id := range slices.Sorted(maps.Keys(missed)) {
		own, err := isOwn(ctx, s, missed[id], me)
		if err != nil {
			return nil, err
		}
		if own && !recorded[missed[id].Text] { // else it was recorded anew
			lost = append(lost, missed[id])
		}
	}
	return lost, nil
}

// isOwn reports whether a decision is the user's to miss. What a teammate has
// published, and then given up with its branch, is not.
func isOwn(ctx context.Context, s *snapshot.Snapshot, e *index.Entry, me history.Identity) (bool, error) {
	present, presentErr := s.Reader.Present(ctx, e.StrandedCommits())
	fetched, fetchedErr := IsFetched(s.Session, e.ID, e.StrandedCommits())
	byMe := e.Author == decision.Clean(me.Name) || slices.ContainsFunc(present, me.Wrote)
	if len(present) > 0 {
		return byMe || !fetched, errors.Join(presentErr, fetchedErr)
	}
	return byMe && !fetched, errors.Join(presentErr, fetchedErr)
}

// findOnBranches takes out of missed what a commit in use carries, by its note,
// by its trailers or as a twin. It returns the newest of those commits.
func findOnBranches(ctx context.Context, s *snapshot.Snapshot, missed map[string]*index.Entry) ([]string, error) {
	const mostReturned = 200
	tips, err := s.Reader.Tips(ctx, s.Refs)
	if err != nil {
		return nil, err
	}
	stashes, err := s.Reader.Stashes(ctx)
	if err != nil {
		return nil, err
	}
	revisions := slices.Concat(slices.Collect(maps.Values(tips)), stashes, history.WorkTreeHeads(s.Git))
	if s.Refs.Head != "" {
		revisions = append(revisions, "^"+s.Refs.Head)
	}
	var newest []string
	for c, err := range s.Reader.Walk(ctx, nil, revisions...) {
		if err != nil {
			return nil, err
		}
		for _, id := range s.Index.Expected(c) {
			delete(missed, id)
		}
		for _, r := range trailer.ParseMessage(c.Message).Records {
			delete(missed, r.ID)
		}
		if len(newest) < mostReturned && !c.IsMerge() {
			newest = append(newest, c.ID)
		}
	}
	return newest, nil
}

// findByContent takes out of missed what a reader would guess to be on one of commits.
func findByContent(ctx context.Context, s *snapshot.Snapshot, commits []string, missed map[string]*index.Entry) error {
	if s.Reader.Partial {
		return nil
	}
	for _, commit := range commits {
		if len(missed) == 0 {
			break
		}
		ids, err := s.Index.Guesses(ctx, commit, func(id string) bool { return missed[id] != nil })
		if err != nil {
			return err
		}
		for _, id := range ids {
			delete(missed, id)
		}
	}
	return nil
}
