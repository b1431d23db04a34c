package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/why"
)

const largestBatch = 2048

// stream carries a listing from the SDK to the screen.
type stream struct {
	*model
	job       *job
	work      context.Context
	decisions chan decision.Decision
	// err can be read once decisions is closed.
	err error
	// take is given each batch, and then end is called unless the listing failed.
	take func([]decision.Decision)
	end  func() tea.Cmd
}

// listen runs a listing as the job j.
func (m *model) listen(j *job, filter why.Filter, take func([]decision.Decision), end func() tea.Cmd) tea.Cmd {
	s := &stream{model: m, job: j, work: j.restart(m.ctx), decisions: make(chan decision.Decision, largestBatch), take: take, end: end}
	go s.fill(filter)
	return s.receive
}

func (s *stream) fill(filter why.Filter) {
	defer close(s.decisions)
	for d, err := range s.repo.Log(s.work, filter) {
		s.err = err
		if err != nil {
			return
		}
		select {
		case s.decisions <- d:
		case <-s.work.Done():
			return
		}
	}
}

// receive waits for a decision, and takes those that are ready with it.
func (s *stream) receive() tea.Msg {
	var batch []decision.Decision
	for d := range s.decisions {
		batch = append(batch, d)
		if len(s.decisions) == 0 || len(batch) == largestBatch {
			break
		}
	}
	return answer(func() tea.Cmd { return s.deliver(batch) })
}

func (s *stream) deliver(batch []decision.Decision) tea.Cmd {
	if s.work.Err() != nil {
		return nil
	}
	if len(batch) > 0 {
		s.take(batch)
		return s.receive
	}
	s.job.stop()
	if s.err != nil {
		s.fail(s.err)
		return nil
	}
	return s.end()
}
