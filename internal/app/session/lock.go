package session

import (
	"context"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// Write runs work in a session of its own, after the other writers of this clone.
func Write[T any](ctx context.Context, r *Repo, work func(*Session) (T, error)) (T, error) {
	unlock := r.lock(ctx, 15*time.Second)
	defer unlock()
	return With(ctx, r, work)
}

// WriteInHook is [Write] for a hook, which hardly waits for its turn.
func WriteInHook(ctx context.Context, r *Repo, work func(*Session) error) error {
	unlock := r.lock(ctx, time.Second)
	defer unlock()
	return Do(ctx, r, work)
}

// lock only spares the writers retries, and dies with its process. Notes move by
// compare-and-swap and files by rename, so a writer also goes ahead without it.
func (r *Repo) lock(ctx context.Context, timeout time.Duration) (unlock func()) {
	if os.MkdirAll(r.Private(), 0o777) != nil {
		return func() {}
	}
	waiting, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	lock := flock.New(r.Private("lock"), flock.SetPermissions(0o666))
	_, _ = lock.TryLockContext(waiting, 3*time.Millisecond)
	return func() { _ = lock.Close() }
}
