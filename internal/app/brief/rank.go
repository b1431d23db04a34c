package brief

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/exportfile"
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
	return sync.OnceValue(func() workInHand {
		asked.Wait()
		if err := cmp.Or(pathsErr, commitsErr); err != nil {
			s.Warnf("cannot tell what is being worked on: %v", err)
		}
		return work
	})
}

func dirtyPaths(ctx context.Context, s *session.Session) ([]string, error) {
	const most = 50
	dirty, err := history.Dirty(ctx, s.Git, false, exportfile.Path)
	var paths []string
	for _, c := range dirty[:min(len(dirty), most)] {
		paths = lists.AddOnce(paths, c.Path)
		paths = lists.AddOnce(paths, c.OldPath)
	}
	return paths, err
}

// atHand returns the ids in force that bear on the work in hand, and then so many
// of those about the whole project, each once.
func atHand(ctx context.Context, s *snapshot.Snapshot, work workInHand, wide int) ([]string, error) {
	var ids []string
	for _, it := range slices.Backward(s.Queued) {
		ids = append(ids, it.Record.ID)
	}
	if len(work.paths) > 0 {
		refs, err := s.About(ctx, work.paths...)
		if err != nil {
			return nil, err
		}
		ids = append(ids, idsOf(refs)...)
	}
	for _, commit := range work.commits {
		for _, e := range s.Index.OnCommit(commit) {
			ids = append(ids, e.ID)
		}
	}
	return slices.DeleteFunc(lists.Unique(append(ids, projectWide(s, wide)...)), func(id string) bool {
		e := s.Index.Entry(id)
		return e.IsEvent() || !e.Status(s.Now).InForce()
	}), nil
}

// newest returns the ids of so many decisions in force.
func newest(s *snapshot.Snapshot, most int) (ids []string) {
	for ref := range s.Index.Newest() {
		if len(ids) == most {
			break
		}
		if ref.InForce(s.Now) {
			ids = append(ids, ref.ID)
		}
	}
	return ids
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
