package githook

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/sync"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/notes"
)

// pushLimit is how long a job waits for a push.
const pushLimit = 2 * time.Hour

// beforePush leaves a process behind that publishes the notes once the push has
// ended. Pushing from the hook itself would delay the push, and run under --dry-run.
func beforePush(ctx context.Context, r *session.Repo, args []string, stdin io.Reader) error {
	awaited := whatToAwait(stdin)
	if len(awaited) == 0 || len(args) == 0 {
		return nil
	}
	return session.Do(ctx, r, func(s *session.Session) error {
		if s.Settings.Sync && hasRecords(s) && r.Options.Executable != "" {
			s.MarkPublishing(true)
			s.StartJob(session.JobPublish, append([]string{args[0]}, awaited...)...)
		}
		return nil
	})
}

// whatToAwait returns the id of the push's process, or nothing for a dry run. A
// push whose process is not found may be a dry run too. It then returns a ref and
// the value that the push is to give it, since only a real push gets that far.
func whatToAwait(stdin io.Reader) []string {
	pid, dryRun, found := proc.Push()
	switch {
	case dryRun:
		return nil
	case found:
		return []string{strconv.Itoa(pid)}
	}
	if update, ok := transport.ReadUpdate(stdin); ok {
		return []string{update.Ref, update.ID}
	}
	return nil
}

// hasRecords reports whether this clone has notes, or decisions that will become notes.
func hasRecords(s *session.Session) bool {
	if s.Refs.IDs[notes.Ref] != "" || s.Refs.IDs[notes.BackupRef] != "" {
		return true
	}
	items, _ := s.Queue.List() // a damaged one cannot be published
	return len(items) > 0 || len(s.Queue.Others()) > 0
}

// publishAfterPush needs no word of how the push went, since only the notes of
// commits that the remote has are published.
func publishAfterPush(ctx context.Context, r *session.Repo, remote string, awaited []string) error {
	defer r.MarkPublishing(false)
	if pushed, err := awaitPush(ctx, r, remote, awaited); !pushed {
		return err
	}
	kind := fmt.Sprintf("%s-%.6x", session.JobPublish, sha256.Sum256([]byte(remote)))
	return runAlone(ctx, r, kind, networkLimit, func(ctx context.Context, s *session.Session) error {
		_, err := sync.Exchange(ctx, s, remote, true)
		return err
	})
}

// awaitPush waits for what [whatToAwait] has returned.
func awaitPush(ctx context.Context, r *session.Repo, remote string, awaited []string) (pushed bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, pushLimit)
	defer cancel()
	if len(awaited) == 1 {
		pid, _ := strconv.Atoi(awaited[0]) // no process, no wait
		proc.Wait(ctx, pid)
		return true, nil
	}
	watch, err := session.With(ctx, r, func(s *session.Session) (transport.Watch, error) {
		return transport.NewWatch(s.Reader.Reader, s.Config, remote, transport.Update{Ref: awaited[0], ID: awaited[1]}), nil
	})
	return err == nil && watch.Await(ctx), err
}
