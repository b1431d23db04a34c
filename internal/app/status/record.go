package status

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/app/export"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/text/exportfile"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

func recordProblems(s *snapshot.Snapshot) (problems []Problem) {
	for _, err := range s.Misconfigured {
		problems = append(problems, Problem{err.Error(), "git config --edit"})
	}
	problems = append(problems, exportProblems(s)...)
	limit := len(problems) + mostOfAKind
	for damage := range s.Index.Damages() {
		if damage.Note != "" && len(problems) < limit {
			problems = append(problems, Problem{damage.Text, "git notes --ref=why edit " + phrase.Short(damage.Note)})
		}
	}
	limit = len(problems) + mostOfAKind
	for e := range s.Index.Suspects() {
		problems = append(problems, linkProblems(s, e)...)
		if len(problems) >= limit {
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

func exportProblems(s *snapshot.Snapshot) []Problem {
	if !export.IsAutomatic(s.Session) {
		return nil
	}
	outdated, err := export.IsOutdated(s)
	switch {
	case err != nil:
		return []Problem{{err.Error(), "make it readable, and then: git why export"}}
	case outdated:
		return []Problem{{exportfile.Path + " is out of date", "git why export"}}
	}
	return nil
}
