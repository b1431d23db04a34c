package status

import (
	"fmt"
	"time"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

func queueProblems(s *snapshot.Snapshot) (problems []Problem) {
	const long = 7 * 24 * time.Hour
	_, damaged := s.Queue.List()
	for _, d := range damaged {
		problems = append(problems, Problem{d.Error(), "read it, record it again with \"git why note\", and then: rm " + cquote.Shell(d.Path)})
	}
	for _, it := range s.Queued {
		name := fmt.Sprintf("the decision %s (%s)", it.Record.ID, textfile.Shorten(it.Record.Text, 50))
		fix := fmt.Sprintf("git why edit %[1]s --file PATH, or: git why drop %[1]s", it.Record.ID)
		switch age := s.Now.Sub(it.Created); {
		case !it.Waiting() || it.Record.Retires != "" || len(problems) >= mostOfAKind:
		case age > long || s.Now.Sub(it.Record.Date) > long:
			days := max(age, s.Now.Sub(it.Record.Date)) / (24 * time.Hour)
			problems = append(problems, Problem{fmt.Sprintf("%s has been pending for %d days", name, days), "commit its lines, or: " + fix})
		case it.OnBranch(s.Refs) && it.Adrift(s.Reader):
			problems = append(problems, Problem{name + " is pending, but its lines are gone", fix})
		}
	}
	return problems
}
