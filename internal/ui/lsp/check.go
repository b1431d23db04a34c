package lsp

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/why"
)

// checks holds the documents of which the client may have to be told something new.
type checks struct {
	wake chan struct{}

	mu  sync.Mutex
	due map[string]bool
	// last is by URI.
	last map[string]checked
}

// checked is a buffer as the client was last told of it.
type checked struct {
	buffer
	hasHints bool
}

func newChecks() *checks {
	return &checks{wake: make(chan struct{}, 1), due: map[string]bool{}, last: map[string]checked{}}
}

func (c *checks) add(uris ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, uri := range uris {
		c.due[uri] = true
	}
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *checks) take() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer clear(c.due)
	return slices.Collect(maps.Keys(c.due))
}

// hinted returns the documents for which the client shows hints.
func (c *checks) hinted() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return lists.Filter(slices.Collect(maps.Keys(c.last)), func(uri string) bool { return c.last[uri].hasHints })
}

// isClear reports whether this very text was found to have no hints.
func (c *checks) isClear(b buffer) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.last[b.uri] == checked{buffer: b} && !c.due[b.uri]
}

// remember returns what was known before.
func (c *checks) remember(now checked) (before checked) {
	c.mu.Lock()
	defer c.mu.Unlock()
	before = c.last[now.uri]
	delete(c.last, now.uri)
	if now.isOpen {
		c.last[now.uri] = now
	}
	return before
}

// keepChecking works through the documents that are due, one at a time, until ctx ends.
func (s *session) keepChecking(ctx context.Context) {
	const typingPause = 250 * time.Millisecond
	for proc.Sleep(ctx, typingPause) {
		for _, uri := range s.checks.take() {
			s.check(ctx, s.buffer(uri))
		}
		select {
		case <-ctx.Done():
		case <-s.checks.wake:
		}
	}
}

// check tells the client of a document's decisions, and of those that its edits disturb.
// Notifications fail only when the client has gone.
func (s *session) check(ctx context.Context, b buffer) {
	var doc document
	var decisions []why.FileDecision
	var err error
	if !b.isOpen {
		s.watcher.forget(b.uri)
	} else if doc, err = s.document(ctx, b); err == nil {
		decisions = s.decisionsOf(ctx, doc)
	}
	s.logFailure(ctx, err)
	if s.buffer(b.uri) != b || ctx.Err() != nil {
		return // it is due again
	}
	hints := doc.hints(decisions)
	before := s.checks.remember(checked{b, len(hints) > 0})
	if before.hasHints || len(hints) > 0 {
		_ = s.conn.Notify(ctx, "textDocument/publishDiagnostics", diagnostics{b.uri, hints})
	}
	if s.client.decisions {
		_ = s.conn.Notify(ctx, "git-why/decisions", fileDecisions{b.uri, lists.NonNil(lists.Map(decisions, doc.fileItem))})
	}
}
