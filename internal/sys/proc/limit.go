package proc

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrOverLimit means that work was given up because it took too long.
var ErrOverLimit = errors.New("it took too long")

// Limit bounds a piece of work.
type Limit struct {
	// Processor counts the time that this process and its finished children
	// compute, which does not grow with the machine's load. Zero is no bound.
	Processor time.Duration
	// Clock counts waiting too.
	Clock time.Duration
}

// Run runs work until it ends or passes the limit. It then cancels the work's
// context, which stops its child processes, and returns [ErrOverLimit] even if
// the work goes on computing. So work must share nothing with what the caller
// does next.
func (l Limit) Run(ctx context.Context, work func(context.Context) error) error {
	if l.Clock <= 0 {
		return ErrOverLimit
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	over := l.start()
	done := make(chan error, 1)
	go func() { done <- Guard(func() error { return work(ctx) }) }()
	for left := over(); left > 0; left = over() {
		select {
		case err := <-done:
			return err
		case <-time.After(left):
		}
	}
	cancel()
	const windDown = 20 * time.Millisecond
	select {
	case <-done:
	case <-time.After(windDown):
	}
	return ErrOverLimit
}

// start returns a function that tells how long to wait before asking again,
// which is no time at all once the limit is passed.
func (l Limit) start() func() time.Duration {
	began := time.Now()
	used := processorTime()
	return func() time.Duration {
		left := l.Clock - time.Since(began)
		switch {
		case l.Processor == 0:
			return left
		case processorTime()-used >= l.Processor:
			return 0
		}
		return min(left, l.Processor/10)
	}
}

// Sleep waits for d, and reports whether ctx let it.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// Guard turns a panic into an error.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work()
}
