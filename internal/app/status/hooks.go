package status

import (
	"fmt"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// journalProblems reports the work of a hook or a job that was killed.
func journalProblems(s *session.Session) []Problem {
	if len(carry.Journal(s.Repo)) == 0 || s.JobRunning(session.JobCatchUp) {
		return nil
	}
	return []Problem{{Problem: "the notes have yet to follow an amend, a rebase or a reset", Fix: "git why sync"}}
}

// hookProblems reports the last hook error, unless it is long past.
func hookProblems(s *session.Session) []Problem {
	const forgottenAfter = 14 * 24 * time.Hour
	data, _ := disk.ReadFile(s.Private(session.HookLog)) // no log, no errors
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	fields := strings.SplitN(lines[len(lines)-1], "\t", 3)
	when, err := time.Parse(time.RFC3339, fields[0])
	if err != nil || len(fields) != 3 || s.Now.Sub(when) > forgottenAfter {
		return nil
	}
	return []Problem{{
		Problem: fmt.Sprintf("the hook %s failed on %s: %s", fields[1], when.Local().Format("2006-01-02 15:04"), fields[2]),
		Fix:     "git why sync",
	}}
}
