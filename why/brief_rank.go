package why

import (
	"context"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/index"
)

// workInHand is what the user is busy with.
type workInHand struct {
	// paths have uncommitted changes, and commits are on this branch alone.
	paths, commits []string
}

// lookAtWork asks git in the background, while the index is being opened. The
// answer only orders a brief, so a failure leaves it empty.
func (s *session) lookAtWork(ctx context.Context) func() workInHand {
	const mostPaths = 50
	var work workInHand
	var asked sync.WaitGroup
	asked.Go(func() {
		dirty, _ := history.Dirty(ctx, s.git, false, anchor.Export)
		for _, c := range dirty[:min(len(dirty), mostPaths)] {
			work.paths = addOnce(addOnce(work.paths, c.Path), c.OldPath)
		}
	})
	if _, tip := s.refs.Default(); tip != "" && s.refs.Head != "" && tip != s.refs.Head {
		asked.Go(func() {
			out, _ := s.git.Run(ctx, "rev-list", "--max-count=200", s.refs.Head, "^"+tip)
			work.commits = strings.Fields(string(out))
		})
	}
	return func() workInHand {
		asked.Wait()
		return work
	}
}

// byRelevance yields the ids in force, each once.
func (s *session) byRelevance(work workInHand, limit int) iter.Seq[string] {
	var first []string
	for _, it := range slices.Backward(s.queued) {
		first = append(first, it.Record.ID)
	}
	first = append(first, distinctIDs(s.inForce(s.about(work.paths)), nil)...)
	for _, commit := range work.commits {
		for _, e := range s.ix.OnCommit(commit) {
			first = append(first, e.ID)
		}
	}
	first = append(first, s.projectWide(max(1, limit/2))...)
	return func(yield func(string) bool) {
		seen := map[string]bool{}
		for _, id := range first {
			if e := s.ix.Entry(id); !seen[id] && !e.IsEvent() && e.Status(s.now).InForce() && !yield(id) {
				return
			}
			seen[id] = true
		}
		for ref := range s.ix.Newest() {
			if !seen[ref.ID] && ref.InForce(s.now) && !yield(ref.ID) {
				return
			}
		}
	}
}

// projectWide returns some of the newest decisions about the whole project,
// first those that state a constraint.
func (s *session) projectWide(most int) (ids []string) {
	const mostRead = 100
	var refs []index.Ref
	for ref := range s.ix.ProjectWide() {
		if refs = append(refs, ref); len(refs) == mostRead {
			break
		}
	}
	entries := s.entries(s.inForce(refs))
	slices.SortStableFunc(entries, func(a, b *index.Entry) int { return min(len(b.Constraints), 1) - min(len(a.Constraints), 1) })
	for _, e := range entries[:min(len(entries), most)] {
		ids = append(ids, e.ID)
	}
	return ids
}

// withFormerNames adds the names that paths had before a rename that is not
// committed yet. Only a path without decisions is worth that look.
func (s *session) withFormerNames(ctx context.Context, paths []string, hurried bool) []string {
	if hurried || s.refs.Head == "" || len(s.about(paths)) > 0 {
		return paths
	}
	staged, _ := s.reader.Staged(ctx, s.refs.Head) // it only adds names
	for _, c := range staged {
		if slices.Contains(paths, c.Path) {
			paths = addOnce(paths, c.OldPath)
		}
	}
	return paths
}
