package record

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// incoming holds the commits that an unfinished merge, cherry-pick or rebase is
// bringing in. Their changes are uncommitted, but they are not the user's.
type incoming struct {
	commits []string
	merge   bool
}

func readIncoming(ctx context.Context, s *session.Session) (incoming, error) {
	revisions, merge := incomingRevisions(s.Repo)
	var commits []string
	for _, revision := range revisions {
		commit, err := s.Reader.Resolve(ctx, revision) // it may name a tag
		if errors.Is(err, history.ErrNoCommit) {
			continue
		}
		if err != nil {
			return incoming{}, err
		}
		commits = append(commits, commit)
	}
	return incoming{commits: commits, merge: merge && len(commits) > 0}, nil
}

func incomingRevisions(r *session.Repo) (revisions []string, merge bool) {
	heads, err := disk.ReadFile(filepath.Join(r.Git.GitDir, "MERGE_HEAD"))
	switch {
	case err == nil:
		return strings.Fields(string(heads)), true
	case !hooks.Replaying(r.Git.GitDir):
		return nil, false
	case r.Rebasing():
		return []string{"REBASE_HEAD"}, false
	}
	return []string{"CHERRY_PICK_HEAD"}, false
}

// incomingVersions returns a changed file as each incoming commit has it.
func incomingVersions(s *session.Session, in incoming, change history.Change) ([][]string, error) {
	var texts [][]string
	for _, commit := range in.commits {
		blob, err := s.Reader.Blob(commit, change.Path)
		if err == nil && blob.ID == "" {
			blob, err = s.Reader.Blob(commit, change.OldPath)
		}
		if err != nil {
			return nil, err
		}
		text, _ := history.Lines(blob)
		texts = append(texts, text)
	}
	return texts, nil
}

// ownChanges leaves out the files in which the user has changed nothing.
func ownChanges(s *session.Session, work uncommitted) ([]history.Change, error) {
	if len(work.incoming.commits) == 0 {
		return work.dirty, nil
	}
	var own []history.Change
	for _, change := range work.dirty {
		_, isOwn, err := claimChange(s, change, work, nil)
		if err != nil {
			return nil, err
		}
		if isOwn {
			own = append(own, change)
		}
	}
	return own, nil
}

// isAboutMerge reports whether an item goes with the merge in progress.
func isAboutMerge(s *session.Session, it pending.Item, sc scope, work uncommitted) (bool, error) {
	if !work.incoming.merge {
		return false, nil
	}
	if len(it.Claims) > 0 || slices.ContainsFunc(work.dirty, sc.covers) {
		return true, nil
	}
	for _, t := range sc.targets {
		ours, oursErr := s.Reader.Blob(s.Refs.Head, t.Path)
		theirs, theirsErr := s.Reader.Blob(work.incoming.commits[0], t.Path)
		if err := errors.Join(oursErr, theirsErr); err != nil {
			return false, err
		}
		if t.Path == "." || ours.ID != theirs.ID {
			return true, nil
		}
	}
	return false, nil
}

// uncommitted is what differs from HEAD, and where some of that comes from.
type uncommitted struct {
	dirty    []history.Change
	incoming incoming
	change   *anchor.Change
	// names tells the files that the decision is about.
	names func(path string) bool
}

func readUncommitted(ctx context.Context, s *session.Session) (uncommitted, error) {
	dirty, err := s.Dirty(ctx, true)
	if err != nil {
		return uncommitted{}, err
	}
	var paths []string
	for _, file := range dirty {
		paths = append(paths, file.Path, file.OldPath)
	}
	changes, err := s.Reader.InWorkTree(s.Refs.Head, paths)
	if err != nil {
		return uncommitted{}, err
	}
	in, err := readIncoming(ctx, s)
	change := s.Reader.NewChange(s.Refs.Head, changes)
	return uncommitted{dirty: dirty, incoming: in, change: change, names: func(string) bool { return true }}, err
}
