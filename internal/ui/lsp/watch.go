package lsp

import (
	"context"
	"fmt"
	"hash/fnv"
	"maps"
	"sync"
	"time"

	"github.com/gitwhy/git-why/why"
)

// watcher notices when the newest decisions of a repository change, for a
// client that can be told to ask for its lenses again.
type watcher struct {
	interval time.Duration

	mu      sync.Mutex
	running bool
	// shown has the repository of each document with lenses, by URI.
	shown map[string]*why.Repo
	// marks sums up each repository as it was last seen, by its root.
	marks map[string]uint64
}

func newWatcher(interval time.Duration) *watcher {
	return &watcher{interval: interval, shown: map[string]*why.Repo{}, marks: map[string]uint64{}}
}

// start calls refresh after each change, until ctx ends.
func (w *watcher) start(ctx context.Context, refresh func()) {
	w.running = true
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(w.interval):
			}
			if w.changed(ctx) {
				refresh()
			}
		}
	}()
}

// follow is called before the lenses of doc are worked out, so that no change
// falls between the two.
func (w *watcher) follow(ctx context.Context, doc document) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.running {
		return
	}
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
	newest, _ := repo.Complete(ctx, "") // the request for lenses reports what is wrong
	sum := fnv.New64a()
	for _, d := range newest {
		fmt.Fprintln(sum, d.ID, d.Status, d.Text)
	}
	return sum.Sum64()
}
