package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/why"
)

// stream carries a listing from the SDK to the screen.
type stream struct {
	ctx       context.Context
	decisions chan decision.Decision
	// err can be read once decisions is closed.
	err error
	// live shows each batch as it comes. A list that is read again stays as it
	// is until the end, so that the cursor keeps its place.
	live    bool
	entries []entry
}

const largestBatch = 2048

func (l *list) reload() tea.Cmd {
	s := &stream{ctx: l.loading.restart(l.ctx), decisions: make(chan decision.Decision, largestBatch), live: len(l.loaded) == 0}
	filter := why.Filter{All: true}
	if l.path != "." {
		filter.Paths = []string{l.absolute(l.path)}
	}
	go s.fill(l.repo, filter)
	return l.receive(s)
}

func (s *stream) fill(repo record, filter why.Filter) {
	defer close(s.decisions)
	for d, err := range repo.Log(s.ctx, filter) {
		if s.err = err; err != nil {
			return
		}
		select {
		case s.decisions <- d:
		case <-s.ctx.Done():
			return
		}
	}
}

// next waits for a decision, and takes those that are ready with it. At the end
// it returns none.
func (s *stream) next() (batch []decision.Decision) {
	for d := range s.decisions {
		if batch = append(batch, d); len(s.decisions) == 0 || len(batch) == largestBatch {
			break
		}
	}
	return batch
}

func (l *list) receive(s *stream) tea.Cmd {
	return func() tea.Msg {
		batch := s.next()
		return answer(func() tea.Cmd { return l.take(s, batch) })
	}
}

func (l *list) take(s *stream, batch []decision.Decision) tea.Cmd {
	if s.ctx.Err() != nil {
		return nil
	}
	l.learn(batch...)
	for _, d := range batch {
		s.entries = append(s.entries, newEntry(d))
	}
	ended := len(batch) == 0
	if s.live || ended && s.err == nil {
		l.loaded = s.entries
		l.sift()
	}
	if !ended {
		return l.receive(s)
	}
	if l.loading.stop(); s.err != nil {
		l.fail(s.err)
	}
	return nil
}
