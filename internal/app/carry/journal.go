package carry

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
)

// event is something that git tells a hook once. The hook puts it in the
// journal before it does anything else, so that a job or any later writer can
// act on it if the hook runs out of time or is killed.
type event struct {
	// Kind is "amend", "rebase", "copy" or "reset".
	Kind string `json:"kind"`
	// Pairs holds old and new commits. For a reset, these are the tip that was
	// given up and the first commit made since.
	Pairs [][2]string `json:"pairs"`
	// Onto is the new base of a rebase, and Amends holds what was amended during it.
	Onto   string      `json:"onto,omitempty"`
	Amends [][2]string `json:"amends,omitempty"`
	// GitDir is set if the event concerns the files of one work tree.
	GitDir string `json:"git_dir,omitempty"`
}

// JournalRewrite notes which commits an amend or a rebase has replaced.
func JournalRewrite(ctx context.Context, r *session.Repo, pairs [][2]string, amend bool) error {
	e := event{Kind: "rebase", Pairs: pairs}
	if amend {
		e.Kind = "amend"
	}
	if len(pairs) == 0 {
		return nil
	}
	return session.Do(ctx, r, func(s *session.Session) error {
		err := e.readRebase(ctx, s)
		unwritten := e.write(r)
		// Git's own copies can be taken back only while nothing is written on top.
		err = errors.Join(err, undoCopies(ctx, s, rewritesOf(pairs, transfer.Mapped)))
		if unwritten != nil {
			return errors.Join(unwritten, err, AfterRewrite(ctx, s, e.rewrites())) // it is now or never
		}
		return err
	})
}

// JournalReset notes that HEAD is the first commit after a reset.
func JournalReset(ctx context.Context, s *session.Session) error {
	undone, err := s.Reader.Objects.Read("ORIG_HEAD", 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	moves, err := s.Reader.Reflog(ctx, "HEAD")
	if err != nil || jumpedByRebase(moves) {
		return err
	}
	return event{Kind: "reset", Pairs: [][2]string{{undone.ID, s.Refs.Head}}, GitDir: s.Git.GitDir}.write(s.Repo)
}

// jumpedByRebase reports whether ORIG_HEAD is from a rebase, which takes no work back.
func jumpedByRebase(moves []history.Move) bool {
	last := slices.IndexFunc(moves, func(m history.Move) bool { return m.Action == "reset" || strings.HasSuffix(m.Action, "(finish)") })
	return last >= 0 && moves[last].Action != "reset"
}

// write numbers the event after the last one, whatever the clock says.
func (e event) write(r *session.Repo) error {
	data, err := json.Marshal(e)
	if err != nil {
		return err
	}
	number := time.Now().UnixNano()
	if files := Journal(r); len(files) > 0 {
		var last int64
		_, _ = fmt.Sscanf(filepath.Base(files[len(files)-1]), "%d", &last) // another's file counts as 0
		number = max(number, last+1)
	}
	return atomicfile.WriteUnsynced(r.Private("journal", fmt.Sprintf("%d-%d.json", number, os.Getpid())), data, 0o666)
}

// Journal returns the files of the events that wait, oldest first.
func Journal(r *session.Repo) []string {
	entries, _ := os.ReadDir(r.Private("journal")) // no folder, no events
	var files []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			files = append(files, r.Private("journal", entry.Name()))
		}
	}
	return files
}
