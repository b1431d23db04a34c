package why

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gitwhy/git-why/internal/index"
	"github.com/gitwhy/git-why/internal/transport"
	"github.com/gitwhy/git-why/notes"
)

// sharingProblems compares the notes with the remote's, as last fetched.
func (s *session) sharingProblems(ctx context.Context) (problems []Problem, err error) {
	if lost, _ := index.NeedsBackup(ctx, s.reader, s.refs); lost && s.refs.IDs[notes.Ref] == "" {
		problems = append(problems, Problem{notes.Ref + " was deleted, and only its backup has the notes", "git why sync"})
	}
	name := transport.Default(s.config, s.refs.Branch)
	if name == "" || !s.settings.Sync {
		return problems, nil
	}
	remote := transport.ForPush(s.reader, s.config, name)
	if s.refs.IDs[remote.Ref]+s.refs.IDs[transport.ForFetch(s.reader, s.config, name).Ref] == "" {
		for range s.ix.Unnoted() {
			return append(problems, Problem{fmt.Sprintf("the notes of %q have not been fetched", name), "git why sync"}), nil
		}
	}
	local, state := s.refs.IDs[notes.Ref], transport.State{Notes: s.refs.IDs[remote.Ref]}
	commits, err := s.likelyUnpublished(local, state.Notes)
	if err != nil {
		return append(problems, Problem{"cannot read the notes: " + err.Error(), "git fsck"}), nil
	}
	unpublished, err := remote.Unpublished(ctx, s.notes, commits, local, state)
	if len(unpublished) > 0 {
		problems = append(problems, Problem{fmt.Sprintf("%q has commits whose notes are not published", name), "git why sync"})
	}
	return problems, err
}

// lockProblems reports the lock files that a killed git has left on the notes,
// and the empty ref that a crash can leave.
func (s *session) lockProblems() (problems []Problem) {
	const stale = time.Second
	for _, name := range []string{notes.Ref, notes.BackupRef, "reftable/tables.list"} {
		lock := filepath.Join(s.git.CommonDir, filepath.FromSlash(name)+".lock")
		if info, err := os.Stat(lock); err == nil && time.Since(info.ModTime()) > stale {
			problems = append(problems, Problem{
				"no notes can be written while " + name + " is locked; if no git is running, the lock is stale",
				"rm " + shellQuote(lock) + " && git why sync",
			})
		}
	}
	file := filepath.Join(s.git.CommonDir, filepath.FromSlash(notes.Ref))
	if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && s.refs.IDs[notes.Ref] == "" && info.Size() == 0 {
		problems = append(problems, Problem{"no notes can be written while " + notes.Ref + " is broken", "rm " + shellQuote(file) + " && git why sync"})
	}
	return problems
}

// likelyUnpublished picks a few commits whose notes the remote may lack, so that
// status stays quick however many there are.
func (s *session) likelyUnpublished(local, remote string) ([]string, error) {
	const most = 24
	if local == "" || local == remote {
		return nil, nil
	}
	var commits []string
	if remote != "" {
		changed, err := s.notes.Changed(remote, local)
		if len(changed) <= most {
			return changed, err
		}
		commits = changed[:most/2]
	}
	seen := 0
	for ref := range s.ix.Newest() {
		if commit := lastCommit(s.ix.Entry(ref.ID)); commit != "" {
			commits = addOnce(commits, commit)
		}
		if seen++; seen == most/2 {
			break
		}
	}
	return commits, nil
}
