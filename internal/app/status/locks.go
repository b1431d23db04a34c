package status

import (
	"os"
	"path/filepath"
	"time"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/notes"
)

// lockProblems reports the lock files that a killed git has left on the notes,
// and the empty ref that a crash can leave.
func lockProblems(s *session.Session) (problems []Problem) {
	const stale = time.Second
	for _, name := range []string{notes.Ref, notes.BackupRef, "reftable/tables.list"} {
		lock := filepath.Join(s.Git.CommonDir, filepath.FromSlash(name)+".lock")
		if info, err := os.Stat(lock); err == nil && time.Since(info.ModTime()) > stale {
			problems = append(problems, problem(
				"no notes can be written while "+name+" is locked; if no git is running, the lock is stale",
				"rm "+cquote.Shell(lock)+" && git why sync",
			))
		}
	}
	file := filepath.Join(s.Git.CommonDir, filepath.FromSlash(notes.Ref))
	if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && s.Refs.IDs[notes.Ref] == "" && info.Size() == 0 {
		problems = append(problems, problem("no notes can be written while "+notes.Ref+" is broken", "rm "+cquote.Shell(file)+" && git why sync"))
	}
	return problems
}
