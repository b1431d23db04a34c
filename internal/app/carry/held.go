package carry

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/trailer"
)

// stash is the holder of a commit that only a stash has.
const stash = "refs/stash"

// HeldBack tells which of entries have a guess that must not be written yet: a
// local branch or a stash still has the old commit, so the decision may be
// private. It maps their ids to that ref. What a remote has already is no secret.
func HeldBack(ctx context.Context, s *session.Session, entries []*index.Entry) (map[string]string, error) {
	olds := map[string][]string{}
	for _, e := range entries {
		if slices.ContainsFunc(e.Copies, func(c index.Copy) bool { return c.Guess }) {
			commits := e.StrandedCommits()
			published, err := IsFetched(s, e.ID, commits)
			if err != nil {
				return nil, err
			}
			if !published {
				olds[e.ID] = commits
			}
		}
	}
	holders, err := holdersOf(ctx, s, slices.Concat(slices.Collect(maps.Values(olds))...))
	held := map[string]string{}
	for id, commits := range olds {
		if i := slices.IndexFunc(commits, func(commit string) bool { return holders[commit] != "" }); i >= 0 {
			held[id] = holders[commits[i]]
		}
	}
	return held, err
}

// IsFetched reports whether some remote's notes have a record on any of commits.
func IsFetched(s *session.Session, id string, commits []string) (bool, error) {
	texts, err := s.Notes.Read(commits, s.FetchedTips()...)
	hasID := func(r decision.Record) bool { return r.ID == id }
	for _, text := range texts {
		if slices.ContainsFunc(trailer.ParseNote(text).Records, hasID) {
			return true, nil
		}
	}
	return false, err
}

// holdersOf names a local branch or the stash for each of commits that one of them has.
func holdersOf(ctx context.Context, s *session.Session, commits []string) (map[string]string, error) {
	if len(commits) == 0 {
		return nil, nil
	}
	stashes, err := s.Reader.Stashes(ctx)
	if err != nil {
		return nil, err
	}
	holders := map[string]string{}
	for _, id := range stashes {
		holders[id] = stash
	}
	for _, ref := range s.Refs.Under("refs/heads/") {
		if tip := s.Refs.Tip(strings.TrimPrefix(ref, "refs/heads/")); tip != "" {
			holders[tip] = ref
		}
	}
	revisions := append(slices.Sorted(maps.Keys(holders)), "^"+s.Refs.Head)
	for c, err := range s.Reader.Walk(ctx, []string{"--date-order"}, revisions...) {
		if err != nil {
			return nil, err
		}
		for _, parent := range c.Parents {
			if holders[parent] == "" || holders[parent] == stash {
				holders[parent] = holders[c.ID]
			}
		}
	}
	return holders, nil
}
