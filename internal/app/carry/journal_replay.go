package carry

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// CatchUp does all that the hooks have left undone: it flushes the queue, and
// acts on the events in the journal. It returns the notes that the queue gave.
func CatchUp(ctx context.Context, s *session.Session) (map[string]string, error) {
	written, err := FlushPending(ctx, s)
	for _, file := range Journal(s.Repo) {
		done, replayErr := replay(ctx, s, file)
		// An event builds on those before it, so it is kept until they are done too.
		if err = errors.Join(err, replayErr); done && err == nil {
			_ = disk.Remove(file) // acting on it twice does no harm
		}
	}
	return written, err
}

// replay acts on the event in file, unless that is for another work tree.
func replay(ctx context.Context, s *session.Session, file string) (done bool, err error) {
	data, err := disk.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	var e event
	whole := json.Unmarshal(data, &e) == nil && len(e.Pairs) > 0
	if !whole {
		s.LogHookError(session.JobCatchUp, fmt.Errorf("%q was damaged, so only content tells what became of its commits", file))
		return true, nil
	}
	if e.GitDir != "" && e.GitDir != s.Git.GitDir {
		_, err := os.Stat(e.GitDir)
		return errors.Is(err, fs.ErrNotExist), nil
	}
	if e.Kind == "copy" {
		return true, afterCopy(ctx, s, e.Pairs)
	}
	if e.Kind != "reset" {
		return true, AfterRewrite(ctx, s, e.rewrites())
	}
	undone, made := e.Pairs[0][0], e.Pairs[0][1]
	commits, err := s.Reader.Lookup(ctx, undone, made)
	if err != nil || commits[undone].ID == "" || commits[made].ID == "" {
		return true, err
	}
	return true, AfterReset(ctx, s, undone, commits[made])
}
