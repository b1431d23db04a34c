package lsp

import (
	"context"
	"fmt"
	"hash/fnv"
	"maps"
	"sync"
	"time"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/why"
)

// watcher notices when the HEAD or the newest decisions of a repository change.
type watcher struct {
	interval time.Duration

	mu sync.Mutex
	// shown has the repository of each document that shows decisions, by URI.
	shown map[string]*why.Repo
	// marks sums up each repository as it was last seen, by its root.
	marks map[string]uint64
}

func newWatcher(interval time.Duration) *watcher {
	return &watcher{interval: interval, shown: map[string]*why.Repo{}, marks: map[string]uint64{}}
}

// watch has the client shown anew whatever may have changed outside the editor, until ctx ends.
func (s *session) watch(ctx context.Context) {
	for proc.Sleep(ctx, s.watcher.interval) {
		if s.watcher.changed(ctx) {
			s.refresh(ctx)
		} else {
			s.checks.add(s.checks.hinted()...) // a keep ends a hint
		}
	}
}

// refresh is for when the record has changed.
func (s *session) refresh(ctx context.Context) {
	s.checks.add(s.openURIs()...)
	if s.client.refreshesLenses {
		_, _ = s.conn.DispatchCall(ctx, "workspace/codeLens/refresh", nil) // it fails only when the client has gone
	}
}

// follow is called before the decisions of doc are worked out, so that no change
// falls between the two.
func (w *watcher) follow(ctx context.Context, doc document) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shown[doc.uri] = doc.repo
	if _, seen := w.marks[doc.repo.Root()]; !seen {
		w.marks[doc.repo.Root()] = mark(ctx, doc.repo)
	}
}

func (w *watcher) forget(uri string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.shown, uri)
}

func (w *watcher) changed(ctx context.Context) (changed bool) {
	w.mu.Lock()
	shown := maps.Clone(w.shown)
	w.mu.Unlock()
	marks := map[string]uint64{}
	for _, repo := range shown {
		if _, done := marks[repo.Root()]; !done {
			marks[repo.Root()] = mark(ctx, repo)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for root, now := range marks {
		changed = changed || now != w.marks[root]
		w.marks[root] = now
	}
	return changed
}

// mark uses the cheapest question there is, which never waits for the index.
func mark(ctx context.Context, repo *why.Repo) uint64 {
	newest, _ := repo.Complete(ctx, "") // the check of a document reports what is wrong
	sum := fnv.New64a()
	fmt.Fprintln(sum, head(ctx, repo))
	for _, d := range newest {
		fmt.Fprintln(sum, d.ID, d.Status, d.Text, d.Files)
	}
	return sum.Sum64()
}

// head is empty before the first commit.
func head(ctx context.Context, repo *why.Repo) string {
	git, err := gitx.Open(ctx, repo.Root())
	if err != nil {
		return ""
	}
	id, _ := git.Run(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
	return string(id)
}
