package proc

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestLimitLeavesWorkThatNeverLooksUp(t *testing.T) {
	var stop atomic.Bool
	defer stop.Store(true)
	err := Limit{Processor: 10 * time.Millisecond, Clock: time.Hour}.Run(t.Context(), func(context.Context) error {
		for !stop.Load() {
			continue
		}
		return nil
	})
	if !errors.Is(err, ErrOverLimit) {
		t.Errorf("got %v", err)
	}
}

func TestLimitCancelsWorkThatWaits(t *testing.T) {
	cancelled := make(chan struct{})
	err := Limit{Processor: time.Hour, Clock: time.Millisecond}.Run(t.Context(), func(ctx context.Context) error {
		<-ctx.Done()
		close(cancelled)
		return nil
	})
	<-cancelled
	if !errors.Is(err, ErrOverLimit) {
		t.Errorf("got %v", err)
	}
}

func TestLimitPassesOnFailures(t *testing.T) {
	limit := Limit{Clock: time.Hour}
	if err := limit.Run(t.Context(), func(context.Context) error { return io.EOF }); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
	if err := limit.Run(t.Context(), func(context.Context) error { panic("oops") }); err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("got %v", err)
	}
}
