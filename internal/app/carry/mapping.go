package carry

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

func rewritesOf(pairs [][2]string, trust transfer.Trust) []transfer.Rewrite {
	return lists.Map(pairs, func(pair [2]string) transfer.Rewrite {
		return transfer.Rewrite{Old: pair[0], New: pair[1], Trust: trust}
	})
}

// rewrites mends what git tells post-rewrite after a rebase. It maps a commit
// that was skipped or became empty to the new base, leaves out the amends of
// "rebase --exec", and does not say which commits were joined.
func (e event) rewrites() []transfer.Rewrite {
	if e.Kind == "amend" {
		return rewritesOf(e.Pairs, transfer.Told)
	}
	rewrites := slices.DeleteFunc(rewritesOf(e.Pairs, transfer.Mapped), func(w transfer.Rewrite) bool { return w.New == e.Onto })
	for _, amend := range rewritesOf(e.Amends, transfer.Told) {
		known := false
		for i, w := range rewrites {
			known = known || w.New == amend.Old || w.New == amend.New
			if w.New == amend.Old {
				rewrites[i].New = amend.New
			}
		}
		if !known { // its commit needed no pick
			rewrites = append(rewrites, amend)
		}
	}
	return markJoined(rewrites)
}

// readRebase adds what git's files and the reflog tell of a rebase that is ending.
func (e *event) readRebase(ctx context.Context, s *session.Session) error {
	if e.Kind != "rebase" {
		return nil
	}
	merging, _ := disk.ReadFile(filepath.Join(s.Git.GitDir, "rebase-merge", "onto")) // each kind of rebase has one of the two
	applying, _ := disk.ReadFile(filepath.Join(s.Git.GitDir, "rebase-apply", "onto"))
	e.Onto = strings.TrimSpace(string(merging) + string(applying))
	if len(merging) == 0 {
		return nil
	}
	moves, err := s.Reader.Reflog(ctx, "HEAD")
	start := slices.IndexFunc(moves, func(m history.Move) bool { return strings.HasSuffix(m.Action, "(start)") })
	for i := start - 1; i >= 0; i-- {
		if moves[i].Action == "commit (amend)" && moves[i].Commit != moves[i+1].Commit {
			e.Amends = append(e.Amends, [2]string{moves[i+1].Commit, moves[i].Commit})
		}
	}
	return err
}

// markJoined relies on git's listing the old commits in the order of their picks.
func markJoined(rewrites []transfer.Rewrite) []transfer.Rewrite {
	olds := map[string][]string{}
	for _, w := range rewrites {
		olds[w.New] = append(olds[w.New], w.Old)
	}
	for i, w := range rewrites {
		joined := olds[w.New]
		rewrites[i].Joined = len(joined) > 1
		rewrites[i].Via = joined[slices.Index(joined, w.Old)+1:]
	}
	return rewrites
}
