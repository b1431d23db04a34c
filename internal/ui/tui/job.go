package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"
)

// answer is a message that carries on where background work has ended. It runs
// within Update, and so may change the model.
type answer func() tea.Cmd

// job is background work of which only the latest counts.
type job struct{ cancel context.CancelFunc }

func (j *job) running() bool { return j.cancel != nil }

func (j *job) stop() {
	if j.running() {
		j.cancel()
		j.cancel = nil
	}
}

func (j *job) restart(parent context.Context) (ctx context.Context) {
	j.stop()
	ctx, j.cancel = context.WithCancel(parent)
	return ctx
}

// ask runs work as the job j. Unless the job has been stopped meanwhile, it
// then shows the error, or hands the result to then.
func ask[T any](m *model, j *job, work func(context.Context) (T, error), then func(T) tea.Cmd) tea.Cmd {
	ctx := j.restart(m.ctx)
	return func() tea.Msg {
		result, err := work(ctx)
		return answer(func() tea.Cmd {
			if ctx.Err() != nil {
				return nil
			}
			j.stop()
			if err != nil {
				m.fail(err)
				return nil
			}
			return then(result)
		})
	}
}
