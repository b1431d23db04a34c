package carry

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Git knows which commits a squash or a cherry-pick copies while the message is
// written, and has forgotten by post-commit. In between, a file holds their ids,
// after that of the commit which was HEAD.

func originsFile(r *session.Repo) string { return filepath.Join(r.Git.GitDir, "why", "origins") }

// RememberOrigins serves the message hooks.
func RememberOrigins(ctx context.Context, r *session.Repo) error {
	squashed := squashedCommits(r.Git.GitDir)
	_ = disk.Remove(originsFile(r)) // it is of a commit that was given up, and as a rule there is none
	if r.Rebasing() || len(squashed) == 0 && !hooks.Replaying(r.Git.GitDir) {
		return nil
	}
	return session.Do(ctx, r, func(s *session.Session) error {
		picked, err := s.Reader.AllStored([]string{"CHERRY_PICK_HEAD"})
		if err != nil || len(squashed) == 0 && picked[0].ID == "" {
			return err
		}
		ids := slices.Concat([]string{s.Refs.Head, picked[0].ID}, squashed)
		return atomicfile.WriteUnsynced(originsFile(r), []byte(strings.Join(ids, "\n")+"\n"), 0o666)
	})
}

// squashedCommits returns those that "git merge --squash" lists, the newest first.
func squashedCommits(gitDir string) []string {
	message, _ := disk.ReadFile(filepath.Join(gitDir, "SQUASH_MSG")) // no file, no squash
	var ids []string
	for line := range strings.Lines(string(message)) {
		if id, ok := strings.CutPrefix(strings.TrimSpace(line), "commit "); ok && line[0] != ' ' {
			ids = append(ids, id)
		}
	}
	return ids
}

// HasOrigins reports whether the commit just made may be a copy of others.
func HasOrigins(r *session.Repo) bool {
	_, err := os.Stat(originsFile(r))
	return err == nil
}

// JournalCopy notes which commits HEAD is a copy of.
func JournalCopy(s *session.Session) error {
	saved, err := disk.ReadFile(originsFile(s.Repo))
	if err != nil {
		return err
	}
	head, err := s.Reader.Stored(s.Refs.Head)
	if ids := strings.Fields(string(saved)); len(ids) > 1 && slices.Equal(head.Parents, ids[:1]) {
		err = event{Kind: "copy", Pairs: lists.Map(ids[1:], func(old string) [2]string { return [2]string{old, head.ID} })}.write(s.Repo)
	}
	return errors.Join(err, disk.Remove(originsFile(s.Repo)))
}

// afterCopy carries the records of squashed or picked commits, which come newest first.
func afterCopy(ctx context.Context, s *session.Session, pairs [][2]string) error {
	rewrites := rewritesOf(pairs, transfer.Told)
	if len(rewrites) > 1 {
		tip := rewrites[0]
		branch, err := s.Reader.Branches(ctx, history.MostOnBranches, tip.Old, "^"+tip.New)
		if err != nil {
			return err
		}
		for i, w := range rewrites {
			rewrites[i].Via = branch.Path(w.Old, tip.Old)
			rewrites[i].Joined = true
		}
	}
	confirmed, err := confirmCopies(ctx, s, rewrites)
	if errors.Is(err, fs.ErrNotExist) { // a commit was pruned while the event waited
		return nil
	} else if err != nil {
		return err
	}
	return AfterRewrite(ctx, s, confirmed)
}

// confirmCopies allows for a squash or a pick that was backed out with "git restore",
// after which git still names its commits. Unless the new commit makes the change
// of one of them, each record must be borne out, which none on an empty commit can.
func confirmCopies(ctx context.Context, s *session.Session, rewrites []transfer.Rewrite) ([]transfer.Rewrite, error) {
	olds := lists.Map(rewrites, func(w transfer.Rewrite) string { return w.Old })
	made, err := transfer.MakesAny(ctx, s.Reader, rewrites[0].New, olds)
	if err != nil || made {
		return rewrites, err
	}
	copied, err := s.Reader.ChangeOf(rewrites[0].New)
	if err != nil {
		return nil, err
	}
	var doubted []transfer.Rewrite
	for _, w := range rewrites {
		old, err := s.Reader.ChangeOf(w.Old)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(old.Changes, transfer.IsWork) || !slices.ContainsFunc(copied.Changes, transfer.IsWork) {
			w.Trust = transfer.Mapped
			doubted = append(doubted, w)
		}
	}
	return doubted, nil
}
