package brief

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// workInHand is what the user is busy with.
type workInHand struct {
	// paths have uncommitted changes, and commits are on this branch alone.
	paths, commits []string
}

// lookAtWork asks git in the background, while the index is being opened. The
// answer only orders a brief, so a failure is only a warning.
func lookAtWork(ctx context.Context, s *session.Session) func() workInHand {
	const mostCommits = 200
	var work workInHand
	var pathsErr, commitsErr error
	var asked sync.WaitGroup
	asked.Go(func() { work.paths, pathsErr = dirtyPaths(ctx, s) })
	if _, tip := s.Refs.Default(); tip != "" && s.Refs.Head != "" && tip != s.Refs.Head {
		asked.Go(func() { work.commits, commitsErr = s.Reader.NewestIDs(ctx, tip, s.Refs.Head, mostCommits) })
	}
	return func() workInHand {
		asked.Wait()
		if err := cmp.Or(pathsErr, commitsErr); err != nil {
			s.Warnf("cannot tell what is being worked on: %v", err)
		}
		return work
	}
}

func dirtyPaths(ctx context.Context, s *session.Session) ([]string, error) {
	const most = 50
	dirty, err := history.Dirty(ctx, s.Git, false, anchor.Export)
	var paths []string
	for _, c := range dirty[:min(len(dirty), most)] {
		paths = lists.AddOnce(paths, c.Path)
		paths = lists.AddOnce(paths, c.OldPath)
	}
	return paths, err
}

// byRelevance yields the ids in force, each once.
func byRelevance(s *snapshot.Snapshot, work workInHand, limit int) iter.Seq[string] {
	var first []string
	for _, it := range slices.Backward(s.Queued) {
		first = append(first, it.Record.ID)
	}
	first = append(first, snapshot.DistinctIDs(s.InForce(s.About(work.paths)), nil)...)
	for _, commit := range work.commits {
		for _, e := range s.Index.OnCommit(commit) {
			first = append(first, e.ID)
		}
	}
	first = append(first, projectWide(s, max(1, limit/2))...)
	return func(yield func(string) bool) {
		seen := map[string]bool{}
		for _, id := range first {
			if e := s.Index.Entry(id); !seen[id] && !e.IsEvent() && e.Status(s.Now).InForce() && !yield(id) {
				return
			}
			seen[id] = true
		}
		for ref := range s.Index.Newest() {
			if !seen[ref.ID] && ref.InForce(s.Now) && !yield(ref.ID) {
				return
			}
		}
	}
}

// projectWide returns some of the newest decisions about the whole project,
// first those that state a constraint.
func projectWide(s *snapshot.Snapshot, most int) (ids []string) {
	const mostRead = 100
	var refs []index.Ref
	for ref := range s.Index.ProjectWide() {
		refs = append(refs, ref)
		if len(refs) == mostRead {
			break
		}
	}
	entries := s.Entries(s.InForce(refs))
	slices.SortStableFunc(entries, func(a, b *index.Entry) int { return min(len(b.Constraints), 1) - min(len(a.Constraints), 1) })
	for _, e := range entries[:min(len(entries), most)] {
		ids = append(ids, e.ID)
	}
	return ids
}

// withFormerNames adds the names that paths had before a rename that is not
// committed yet. Only a path without decisions is worth that look.
func withFormerNames(ctx context.Context, s *snapshot.Snapshot, paths []string) ([]string, error) {
	if s.Refs.Head == "" || len(s.About(paths)) > 0 {
		return paths, nil
	}
	staged, err := s.Reader.Staged(ctx, s.Refs.Head)
	for _, c := range staged {
		if slices.Contains(paths, c.Path) {
			paths = lists.AddOnce(paths, c.OldPath)
		}
	}
	return paths, err
}
