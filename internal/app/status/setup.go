package status

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/setup"
	"github.com/gitwhy/git-why/internal/git/refspec"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/sys/proc"
)

// setupProblems reports whether a commit would take its decisions along, and
// what is amiss in the set-up.
func setupProblems(ctx context.Context, s *session.Session) (recording bool, problems []Problem) {
	fix := "git why init"
	if !s.Settings.Sync && !s.Settings.Personal {
		fix += " --no-sync"
	}
	all := hooks.Inspect(ctx, s.Git, s.Settings.ForHooks(s.Config))
	if !slices.ContainsFunc(all, func(h hooks.Hook) bool { return h.State != hooks.Missing }) && !setup.WasRun(s.Repo) {
		return false, append([]Problem{{Problem: "git-why is not set up in this clone", Fix: fix}}, dangerProblems(s, fix)...)
	}
	if !registry.AnySetUp(agent.Tree(s.Git.Root)) {
		fix += " --no-agents"
	}
	recording = !slices.ContainsFunc(all, func(h hooks.Hook) bool {
		return h.Name != "pre-commit" && strings.Contains(h.Name, "commit") && !runs(h)
	})
	return recording, slices.Concat(shimProblems(all, fix), manualProblems(s, all), fetchProblems(s, fix), dangerProblems(s, fix))
}

func runs(h hooks.Hook) bool {
	inPlace := h.State == hooks.Installed || h.State == hooks.Outdated
	return inPlace && (!programIsGone(h) || proc.Find("git-why") != "")
}

func programIsGone(h hooks.Hook) bool { return h.Program != "" && proc.Find(h.Program) == "" }

// shimProblems gathers the hooks that init can fix, by what is wrong with them.
func shimProblems(all []hooks.Hook, fix string) (problems []Problem) {
	var faults []string
	names := map[string][]string{}
	for _, h := range all {
		if fault := hookFault(h); fault != "" && h.Advice == nil {
			faults = lists.AddOnce(faults, fault)
			names[fault] = append(names[fault], h.Name)
		}
	}
	for _, fault := range faults {
		problems = append(problems, Problem{Problem: fault + ": " + strings.Join(names[fault], ", "), Fix: fix, harmless: fault == exportHookMissing})
	}
	return problems
}

// exportHookMissing comes about when a teammate chooses why.export=commit.
const exportHookMissing = "your commits do not refresh decisions.md yet, which needs one more hook"

func hookFault(h hooks.Hook) string {
	switch {
	case h.State == hooks.Missing && h.Name == "pre-commit":
		return exportHookMissing
	case h.State == hooks.Missing:
		return "git hooks are missing"
	case h.State == hooks.Replaced:
		return "git hooks have been replaced"
	case programIsGone(h):
		return fmt.Sprintf("git hooks call %q, which is gone", h.Program)
	case h.State == hooks.Outdated:
		return "git hooks were written by another version of git-why"
	}
	return ""
}

func manualProblems(s *session.Session, all []hooks.Hook) (problems []Problem) {
	for _, h := range all {
		if a := h.Advice; a != nil {
			p := Problem{Problem: a.Owner, Fix: a.How}
			if a.File != "" {
				p.Problem = fmt.Sprintf("the %s hook does not call git-why, and %s", h.Name, a.Owner)
				p.Fix = fmt.Sprintf("add to %s, %s: %s", s.DisplayPath(a.File), a.How, a.Line)
			}
			problems = append(problems, p)
		}
	}
	return slices.Compact(problems)
}

func fetchProblems(s *session.Session, fix string) (problems []Problem) {
	for _, remote := range refspec.Remotes(s.Config) {
		if s.Settings.Sync && !remote.FetchesNotes() {
			problems = append(problems, Problem{Problem: fmt.Sprintf("git does not fetch notes from %q", remote.Name), Fix: fix})
		}
	}
	return problems
}

func dangerProblems(s *session.Session, fix string) (problems []Problem) {
	for _, remote := range refspec.Remotes(s.Config) {
		for _, danger := range remote.Dangers() {
			text := fmt.Sprintf("the refspec %q of %q can overwrite or delete local notes", danger.Refspec, remote.Name)
			problems = append(problems, Problem{Problem: text, Fix: fix})
		}
	}
	return problems
}
