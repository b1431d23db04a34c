package status

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// A finding is a problem with the decision that has this id, if with any one.
type finding struct {
	id string
	// held is set if its guess is held back, which dropping it does not mend.
	held bool
	Problem
}

// lostProblems lists the decisions that have lost their commit, and the guesses
// that are held back, whose ids it also returns. That takes a walk, so it is kept
// until a ref moves.
func lostProblems(ctx context.Context, s *snapshot.Snapshot) (problems []Problem, held []string, err error) {
	state, err := stateOfRefs(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	var found []finding
	describe := func(c *cache.Codec) {
		cache.Slice(c, &found, func(f *finding) {
			c.Text(&f.id)
			f.describe(c)
			c.Flag(&f.held)
		})
	}
	if file := cache.File(s.Private("cache", "findings")); !file.Get(state, describe) {
		if found, err = findLost(ctx, s); err != nil {
			return nil, nil, err
		}
		_ = file.Put(state, describe) // it can be found again
	}
	for _, f := range found {
		if f.held {
			held = append(held, f.id)
		}
		if f.id == "" || f.held || !s.WasDropped(f.id) {
			problems = append(problems, f.Problem)
		}
	}
	return problems, held, nil
}

func stateOfRefs(ctx context.Context, s *snapshot.Snapshot) (string, error) {
	tips, err := s.Reader.Tips(ctx, s.Refs)
	sum := sha256.New()
	fmt.Fprintln(sum, cacheLayout, tips, s.Refs.Head, s.Refs.IDs, history.WorkTreeHeads(s.Git), history.StashStamp(s.Git), s.Index.Digest())
	if info, err := os.Stat(carry.RefMap(s.Repo)); err == nil {
		fmt.Fprintln(sum, info.ModTime().UnixNano())
	}
	return string(sum.Sum(nil)), err
}

func findLost(ctx context.Context, s *snapshot.Snapshot) ([]finding, error) {
	found, err := heldGuesses(ctx, s)
	if err != nil {
		return nil, err
	}
	lost, err := carry.Lost(ctx, s)
	if err != nil {
		return nil, err
	}
	for _, e := range lost {
		commits, err := s.Reader.Present(ctx, e.StrandedCommits())
		if err != nil {
			return nil, err
		}
		fix := aimOrDrop(e.ID)
		if e.Displaced() {
			fix = "git why edit " + e.ID + " --only PATH"
		}
		if len(commits) > 0 {
			latest := slices.MaxFunc(commits, func(a, b history.Commit) int { return a.Committed.Compare(b.Committed) })
			fix = fmt.Sprintf("git branch rescued-%s %s, or: %s", phrase.Short(latest.ID), phrase.Short(latest.ID), fix)
		}
		found = append(found, finding{id: e.ID, Problem: problem(nameOf(e.Record)+" has lost its commit", fix)})
	}
	filtered, err := carry.LostToFilter(s.Session)
	if filtered {
		found = append(found, finding{Problem: problem(
			"git filter-repo took the notes away, and with them each decision that had no trailers",
			"git fetch A-COPY-FROM-BEFORE refs/notes/why:refs/notes/remotes/before/why && git why sync, or to do without: rm "+cquote.Shell(s.DisplayPath(carry.RefMap(s.Repo))),
		)})
	}
	return found, err
}

func heldGuesses(ctx context.Context, s *snapshot.Snapshot) ([]finding, error) {
	entries := slices.Collect(s.Index.Unnoted())
	held, err := carry.HeldBack(ctx, s.Session, entries)
	var found []finding
	for _, e := range entries {
		holder, fix := "a stash", "git stash drop"
		if branch, ok := strings.CutPrefix(held[e.ID], "refs/heads/"); ok {
			holder = "the branch " + strconv.Quote(branch)
			fix = "git branch -D " + cquote.Shell(branch)
		}
		if held[e.ID] != "" {
			text := fmt.Sprintf("%s seems to be in %s, but gets no note there while %s has its old commit",
				nameOf(e.Record), phrase.Short(snapshot.LastCommit(e)), holder)
			found = append(found, finding{id: e.ID, held: true, Problem: problem(text, fix+" && git why sync")})
		}
	}
	return found, err
}
