package githook

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strconv"
	"time"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/sync"
	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/notes"
)

// beforePush leaves a process behind that publishes the notes once the push has
// ended. Pushing from the hook itself would delay the push, and run under --dry-run.
func beforePush(ctx context.Context, r *session.Repo, args []string) error {
	pid, dryRun, _ := proc.Push()
	if dryRun || len(args) == 0 {
		return nil
	}
	return session.Do(ctx, r, func(s *session.Session) error {
		if s.Settings.Sync && hasRecords(s) && r.Options.Executable != "" {
			s.MarkPublishing(true)
			s.StartJob(session.JobPublish, args[0], strconv.Itoa(pid))
		}
		return nil
	})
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
// commits that the remote has are published. Where the push's process is not
// known, as on Windows, it looks a few times.
func publishAfterPush(ctx context.Context, r *session.Repo, remote, pushPID string) (err error) {
	defer r.MarkPublishing(false)
	delays := []time.Duration{2 * time.Second, 10 * time.Second, time.Minute}
	if pid, _ := strconv.Atoi(pushPID); pid > 0 {
		pushing, cancel := context.WithTimeout(ctx, 2*time.Hour)
		defer cancel()
		proc.Wait(pushing, pid)
		delays = []time.Duration{0}
	}
	kind := fmt.Sprintf("%s-%.6x", session.JobPublish, sha256.Sum256([]byte(remote)))
	for _, delay := range delays {
		time.Sleep(delay)
		err = runAlone(ctx, r, kind, networkLimit, func(ctx context.Context, s *session.Session) error {
			_, err := sync.Exchange(ctx, s, remote, true)
			return err
		})
	}
	return err
}
