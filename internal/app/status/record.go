package status

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/app/export"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/text/exportfile"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

func recordProblems(ctx context.Context, s *snapshot.Snapshot) (problems []Problem) {
	for _, err := range s.Misconfigured {
		problems = append(problems, problem(err.Error(), "git config --edit"))
	}
	problems = append(problems, exportProblems(ctx, s)...)
	limit := len(problems) + mostOfAKind
	for damage := range s.Index.Damages() {
		if damage.Note != "" && len(problems) < limit {
			problems = append(problems, problem(damage.Text, "git notes --ref=why edit "+phrase.Short(damage.Note)))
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
		problems = append(problems, problem(
			fmt.Sprintf("the decision %s has several successors in force: %s", e.ID, strings.Join(rivals, " and ")),
			fmt.Sprintf("git why edit %s --supersedes %s --supersedes %s", rivals[0], e.ID, rivals[1]),
		))
	}
	if !e.Status(s.Now).InForce() {
		return problems
	}
	if e.Cyclic {
		problems = append(problems, problem(
			fmt.Sprintf("the decision %s is in a cycle of supersessions, and stays in force as its newest", e.ID),
			"git why edit "+e.Supersedes[0],
		))
	}
	for _, id := range e.Targets() {
		if _, err := s.Find(id); err != nil && len(s.Refs.Shallow) == 0 {
			problems = append(problems, problem(
				fmt.Sprintf("the record %s ends the decision %s, which is not known here", e.ID, id), "git why sync",
			))
		}
	}
	return problems
}

func exportProblems(ctx context.Context, s *snapshot.Snapshot) []Problem {
	if !export.IsAutomatic(s.Session) {
		return nil
	}
	outdated, err := export.IsOutdated(s)
	switch {
	case err != nil:
		return []Problem{problem(err.Error(), "make it readable, and then: git why export")}
	case outdated:
		return []Problem{{Problem: exportfile.Path + " is out of date", Fix: "git why export", harmless: hasOnlyPulled(ctx, s)}}
	}
	return nil
}

// hasOnlyPulled reports whether this branch has nothing that its remote lacks. The
// export then lags because requests were merged, which leave it alone.
func hasOnlyPulled(ctx context.Context, s *snapshot.Snapshot) bool {
	remote := transport.Default(s.Config, s.Refs.Branch)
	theirs, err := s.Reader.AllStored([]string{"refs/remotes/" + remote + "/" + s.Refs.Branch})
	if err != nil || theirs[0].ID == "" || len(s.Queued) > 0 {
		return false
	}
	if theirs[0].ID == s.Refs.Head {
		return true
	}
	behind, _ := s.Reader.IsAncestor(ctx, s.Refs.Head, theirs[0].ID) // in doubt it is a problem
	return behind
}
