package status

import (
	"context"
	"fmt"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

func queueProblems(ctx context.Context, s *snapshot.Snapshot) ([]Problem, error) {
	var problems []Problem
	_, damaged := s.Queue.List()
	for _, d := range damaged {
		problems = append(problems, problem(d.Error(), "read it, record it again with \"git why note\", and then: rm "+cquote.Shell(d.Path)))
	}
	for _, it := range s.Queued {
		if !it.Waiting() || it.Record.Retires != "" || len(problems) >= mostOfAKind && !it.LeftBehind() {
			continue
		}
		p, err := pendingProblem(ctx, s, it)
		if err != nil {
			return nil, err
		}
		if p.Problem != "" {
			problems = append(problems, p)
		}
	}
	return problems, nil
}

// pendingProblem is zero for a decision that just waits.
func pendingProblem(ctx context.Context, s *snapshot.Snapshot, it pending.Item) (Problem, error) {
	const day = 24 * time.Hour
	name := nameOf(it.Record)
	fix := aimOrDrop(it.Record.ID)
	age := waited(it, s.Now)
	if it.Record.Placement.Kept {
		name, fix = "the keeping of "+name, "git why drop "+it.Record.ID
	}
	switch {
	case it.LeftBehind():
		return problem(name+" is pending, but its work tree is gone", "commit its lines here, or: "+fix), nil
	case age > 7*day:
		return problem(fmt.Sprintf("%s has been pending for %d days", name, age/day), "commit its lines, or: "+fix), nil
	case !it.OnBranch(s.Refs):
		return Problem{}, nil
	}
	if adrift, err := it.Adrift(ctx, s.Reader); err != nil || !adrift {
		return Problem{}, err
	}
	return problem(name+" is pending, but its lines are gone", fix), nil
}

// waited leaves out the date of a decision that was kept or edited, since it may
// have been committed for most of that time.
func waited(it pending.Item, now time.Time) time.Duration {
	if it.Record.Placement.Kept || it.Record.Revision > 0 {
		return now.Sub(it.Created)
	}
	return max(now.Sub(it.Created), now.Sub(it.Record.Date))
}

func nameOf(r decision.Record) string {
	return fmt.Sprintf("the decision %s (%s)", r.ID, textfile.Shorten(r.Text, 50))
}

func aimOrDrop(id string) string {
	return fmt.Sprintf("git why edit %[1]s --file PATH, or: git why drop %[1]s", id)
}
