package agenthook

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// markQueued tells the ledger of the decisions in the queue, which may
// come from a sandbox that could not write to the ledger. It reports whether
// there are any.
func markQueued(r *session.Repo) bool {
	items, _ := pending.NewQueue(r.Git).List() // readers report the damaged ones
	for _, it := range items {
		if it.Created.After(r.Ledger().LastRecorded(r.Git.Root)) {
			_ = r.Ledger().MarkRecorded(r.Git.Root, it.Created)
		}
	}
	return len(items) > 0
}

// catchUpAfter does the work of the git hooks that an agent's commands may have
// skipped, as all of Gemini's do, and moves in what a sandbox has spooled.
func catchUpAfter(ctx context.Context, r *session.Repo, event agent.Event) error {
	if event.Kind != agent.Stop && !slices.ContainsFunc(event.Git, leavesWork) {
		return nil
	}
	moved := slices.ContainsFunc(event.Git, makesCommits)
	queued := markQueued(r)
	if !queued && !moved {
		return nil
	}
	return session.WriteInHook(ctx, r, func(s *session.Session) error {
		_, err := carry.CatchUp(ctx, s)
		if err != nil || !moved || s.Rebasing() {
			return err
		}
		return carry.BackfillNotes(ctx, s, true)
	})
}

func makesCommits(gitCommand string) bool {
	return slices.Contains([]string{"commit", "merge", "pull", "rebase", "cherry-pick", "revert", "am"}, gitCommand)
}

func leavesWork(gitCommand string) bool { return gitCommand == "why" || makesCommits(gitCommand) }
