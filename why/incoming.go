package why

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// incoming holds the commits that an unfinished merge, cherry-pick or rebase is
// bringing in. Their changes are uncommitted, but they are not the user's.
type incoming struct {
	commits []string
	merge   bool
}

func (s *session) incoming(ctx context.Context) incoming {
	if heads, err := os.ReadFile(filepath.Join(s.git.GitDir, "MERGE_HEAD")); err == nil {
		commits := strings.Fields(string(heads))
		for i, id := range commits {
			commits[i], _ = s.reader.Resolve(ctx, id) // it may name a tag; what is gone has no lines
		}
		return incoming{commits, len(commits) > 0}
	}
	if !hooks.Replaying(s.git.GitDir) {
		return incoming{}
	}
	name := "CHERRY_PICK_HEAD"
	if s.rebasing() {
		name = "REBASE_HEAD"
	}
	if picked, err := s.reader.Resolve(ctx, name); err == nil {
		return incoming{commits: []string{picked}}
	}
	return incoming{}
}

// versions returns a changed file as each incoming commit has it.
func (s *session) versions(in incoming, change history.Change) (texts [][]string) {
	for _, commit := range in.commits {
		blob, _ := s.reader.Blob(commit, change.Path) // no file, no lines
		if blob.ID == "" {
			blob, _ = s.reader.Blob(commit, change.OldPath)
		}
		text, _ := history.Lines(blob)
		texts = append(texts, text)
	}
	return texts
}

// ownChanges leaves out the files in which the user has changed nothing.
func (s *session) ownChanges(in incoming, dirty []history.Change) []history.Change {
	if len(in.commits) == 0 {
		return dirty
	}
	return slices.DeleteFunc(slices.Clone(dirty), func(change history.Change) bool {
		_, own, _ := s.claimChange(change, in, nil) // claiming it would report the error
		return !own
	})
}

// joinMerge has an item go with the merge in progress, if it is about that.
func (s *session) joinMerge(it *pending.Item, in incoming, sc scope, dirty []history.Change) {
	if !in.merge {
		return
	}
	contested := func(t target) bool {
		ours, _ := s.reader.Blob(s.refs.Head, t.path) // no file, no id
		theirs, _ := s.reader.Blob(in.commits[0], t.path)
		return t.path == "." || ours.ID != theirs.ID
	}
	if len(it.Claims) > 0 || slices.ContainsFunc(dirty, sc.covers) || slices.ContainsFunc(sc.targets, contested) {
		it.Merging = in.commits[0]
	}
}
