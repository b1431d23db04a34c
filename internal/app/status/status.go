// Package status says whether recording is live, and what is wrong.
package status

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/app/export"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// Status says whether recording is live, and what is wrong.
type Status struct {
	// Recording reports whether git's hooks call git-why.
	Recording bool
	// Pending counts the decisions that wait for a commit; InForce includes them.
	Pending  int
	InForce  int
	Problems []Problem
	Agents   []AgentStatus
}

// Problem is something wrong, and the command that mends it.
type Problem struct {
	Problem string
	Fix     string
}

// mostOfAKind bounds how many problems of one kind are listed.
const mostOfAKind = 5

// Run examines the set-up and the record. It changes nothing, and uses no network.
func Run(ctx context.Context, r *session.Repo) (Status, error) {
	quiet := *r
	quiet.Options.Warn = nil // what others warn of is listed as a problem
	return snapshot.With(ctx, &quiet, snapshot.Options{}, func(s *snapshot.Snapshot) (Status, error) { return examine(ctx, s) })
}

func examine(ctx context.Context, s *snapshot.Snapshot) (Status, error) {
	status := Status{InForce: s.Index.InForce(s.Now), Agents: lists.NonNil(agentStatus(s.Session))}
	for _, it := range s.Queued {
		if it.Waiting() && it.Record.Retires == "" {
			status.Pending++
		}
	}
	status.Recording, status.Problems = setupProblems(ctx, s.Session)
	sharing, err := sharingProblems(ctx, s)
	problems := slices.Concat(status.Problems, lockProblems(s.Session), hookProblems(s.Session), queueProblems(s), sharing, recordProblems(s))
	status.Problems = lists.NonNil(problems)
	return status, err
}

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

func recordProblems(s *snapshot.Snapshot) (problems []Problem) {
	for _, err := range s.Misconfigured {
		problems = append(problems, Problem{err.Error(), "git config --edit"})
	}
	if export.IsAutomatic(s.Session) && export.IsOutdated(s) {
		problems = append(problems, Problem{anchor.Export + " is out of date", "git why export"})
	}
	limit := len(problems) + mostOfAKind
	for damage := range s.Index.Damages() {
		if damage.Note != "" && len(problems) < limit {
			problems = append(problems, Problem{damage.Text, "git notes --ref=why edit " + phrase.Short(damage.Note)})
		}
	}
	limit = len(problems) + mostOfAKind
	for e := range s.Index.Suspects() {
		if problems = append(problems, linkProblems(s, e)...); len(problems) >= limit {
			break
		}
	}
	return problems
}

// linkProblems reports two successors, a cycle, or an id that is not known.
func linkProblems(s *snapshot.Snapshot, e *index.Entry) (problems []Problem) {
	rivals := slices.DeleteFunc(slices.Clone(e.SupersededBy), func(id string) bool { return !s.Index.Entry(id).Status(s.Now).InForce() })
	if len(rivals) > 1 {
		problems = append(problems, Problem{
			fmt.Sprintf("the decision %s has several successors in force: %s", e.ID, strings.Join(rivals, " and ")),
			fmt.Sprintf("git why edit %s --supersedes %s --supersedes %s", rivals[0], e.ID, rivals[1]),
		})
	}
	if !e.Status(s.Now).InForce() {
		return problems
	}
	if e.Cyclic {
		problems = append(problems, Problem{
			fmt.Sprintf("the decision %s is in a cycle of supersessions, and stays in force as its newest", e.ID),
			"git why edit " + e.Supersedes[0],
		})
	}
	for _, id := range e.Targets() {
		if _, err := s.Find(id); err != nil && len(s.Refs.Shallow) == 0 {
			problems = append(problems, Problem{
				fmt.Sprintf("the record %s ends the decision %s, which is not known here", e.ID, id), "git why sync",
			})
		}
	}
	return problems
}
