package why

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// Status says whether recording is live, and what is wrong.
type Status struct {
	// Recording reports whether git's hooks call git-why.
	Recording bool `json:"recording"`
	// Pending counts the decisions that wait for a commit; InForce includes them.
	Pending  int           `json:"pending"`
	InForce  int           `json:"in_force"`
	Problems []Problem     `json:"problems"`
	Agents   []AgentStatus `json:"agents"`
}

// Problem is something wrong, and the command that mends it.
type Problem struct {
	Problem string `json:"problem"`
	Fix     string `json:"fix"`
}

// mostOfAKind bounds how many problems of one kind are listed.
const mostOfAKind = 5

// Status examines the set-up and the record. It changes nothing, and uses no network.
func (r *Repo) Status(ctx context.Context) (Status, error) {
	quiet := *r
	quiet.options.Warn = nil // what others warn of is listed as a problem
	return answer(ctx, &quiet, need{}, func(s *session) (Status, error) {
		status := Status{InForce: s.ix.InForce(s.now), Agents: list(s.agentStatus())}
		for _, it := range s.queued {
			if it.Waiting() && it.Record.Retires == "" {
				status.Pending++
			}
		}
		recording, setup := s.setupProblems(ctx)
		sharing, err := s.sharingProblems(ctx)
		status.Recording = recording
		status.Problems = list(slices.Concat(setup, s.lockProblems(), s.hookProblems(), s.queueProblems(), sharing, s.recordProblems()))
		return status, err
	})
}

func (s *session) queueProblems() (problems []Problem) {
	const long = 7 * 24 * time.Hour
	_, damaged := s.queue.List()
	for _, d := range damaged {
		problems = append(problems, Problem{d.Error(), "read it, record it again with \"git why note\", and then: rm " + cquote.Shell(d.Path)})
	}
	for _, it := range s.queued {
		name := fmt.Sprintf("the decision %s (%s)", it.Record.ID, textfile.Shorten(it.Record.Text, 50))
		fix := fmt.Sprintf("git why edit %[1]s --file PATH, or: git why drop %[1]s", it.Record.ID)
		switch age := s.now.Sub(it.Created); {
		case !it.Waiting() || it.Record.Retires != "" || len(problems) >= mostOfAKind:
		case age > long || s.now.Sub(it.Record.Date) > long:
			days := max(age, s.now.Sub(it.Record.Date)) / (24 * time.Hour)
			problems = append(problems, Problem{fmt.Sprintf("%s has been pending for %d days", name, days), "commit its lines, or: " + fix})
		case it.OnBranch(s.refs) && it.Adrift(s.reader):
			problems = append(problems, Problem{name + " is pending, but its lines are gone", fix})
		}
	}
	return problems
}

func (s *session) recordProblems() (problems []Problem) {
	for _, err := range s.misconfigured {
		problems = append(problems, Problem{err.Error(), "git config --edit"})
	}
	if s.exportsHere() && s.exportIsOutdated() {
		problems = append(problems, Problem{anchor.Export + " is out of date", "git why export"})
	}
	limit := len(problems) + mostOfAKind
	for damage := range s.ix.Damages() {
		if damage.Note != "" && len(problems) < limit {
			problems = append(problems, Problem{damage.Text, "git notes --ref=why edit " + phrase.Short(damage.Note)})
		}
	}
	limit = len(problems) + mostOfAKind
	for e := range s.ix.Suspects() {
		if problems = append(problems, s.linkProblems(e)...); len(problems) >= limit {
			break
		}
	}
	return problems
}

// linkProblems reports two successors, a cycle, or an id that is not known.
func (s *session) linkProblems(e *index.Entry) (problems []Problem) {
	rivals := slices.DeleteFunc(slices.Clone(e.SupersededBy), func(id string) bool { return !s.ix.Entry(id).Status(s.now).InForce() })
	if len(rivals) > 1 {
		problems = append(problems, Problem{
			fmt.Sprintf("the decision %s has several successors in force: %s", e.ID, strings.Join(rivals, " and ")),
			fmt.Sprintf("git why edit %s --supersedes %s --supersedes %s", rivals[0], e.ID, rivals[1]),
		})
	}
	if !e.Status(s.now).InForce() {
		return problems
	}
	if e.Cyclic {
		problems = append(problems, Problem{
			fmt.Sprintf("the decision %s is in a cycle of supersessions, and stays in force as its newest", e.ID),
			"git why edit " + e.Supersedes[0],
		})
	}
	for _, id := range e.Targets() {
		if _, err := s.find(id); err != nil && len(s.refs.Shallow) == 0 {
			problems = append(problems, Problem{
				fmt.Sprintf("the record %s ends the decision %s, which is not known here", e.ID, id), "git why sync",
			})
		}
	}
	return problems
}
