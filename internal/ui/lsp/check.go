package lsp

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/why"
)

// checks holds the documents of which the client may have to be told something new.
type checks struct {
	wake chan struct{}

	mu  sync.Mutex
	due map[string]bool
	// withHints are those for which the client shows any.
	withHints map[string]bool
}

func newChecks() *checks {
	return &checks{wake: make(chan struct{}, 1), due: map[string]bool{}, withHints: map[string]bool{}}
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

func (c *checks) hinted() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Keys(c.withHints))
}

// setHinted reports whether the document has hints, or had any until now.
func (c *checks) setHinted(uri string, has bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	had := c.withHints[uri]
	delete(c.withHints, uri)
	if has {
		c.withHints[uri] = true
	}
	return had || has
}

// keepChecking works through the documents that are due, one at a time, until ctx ends.
func (s *session) keepChecking(ctx context.Context) {
	const typingPause = 250 * time.Millisecond
	for sleep(ctx, typingPause) {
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
	if s.checks.setHinted(b.uri, len(hints) > 0) {
		_ = s.conn.Notify(ctx, "textDocument/publishDiagnostics", diagnostics{b.uri, hints})
	}
	if s.client.decisions {
		_ = s.conn.Notify(ctx, "git-why/decisions", fileDecisions{b.uri, lists.NonNil(lists.Map(decisions, doc.fileItem))})
	}
}

// decisionsOf serves what editors ask unprompted, so a failure goes to the log.
func (s *session) decisionsOf(ctx context.Context, doc document) []why.FileDecision {
	if doc.isDraft() {
		return nil
	}
	s.watcher.follow(ctx, doc)
	decisions, err := doc.repo.InFile(ctx, doc.path, doc.content)
	s.logFailure(ctx, err)
	return decisions
}
