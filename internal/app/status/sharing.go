package status

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/sources"
	"github.com/gitwhy/git-why/internal/text/cquote"
	"github.com/gitwhy/git-why/notes"
)

// sharingProblems compares the notes with the remote's, as last fetched. It leaves
// out the guesses of the held decisions, which no sync would write.
func sharingProblems(ctx context.Context, s *snapshot.Snapshot, held []string) ([]Problem, error) {
	problems := brokenRefProblems(s)
	if s.Refs.IDs[notes.Ref] == "" && s.Refs.IDs[notes.BackupRef] != "" && !slices.Contains(s.Refs.Broken, notes.Ref) {
		problems = append(problems, problem(notes.Ref+" was deleted, and only its backup has the notes", "git why sync"))
	}
	name := transport.Default(s.Config, s.Refs.Branch)
	if name == "" || !s.Settings.Sync {
		return problems, nil
	}
	targets := transport.ForPush(s.Reader.Reader, s.Config, name)
	if isUnfetched(s, append(targets, transport.ForFetch(s.Reader.Reader, s.Config, name))) {
		problems = append(problems, problem(fmt.Sprintf("the notes of %q have not been fetched", name), "git why sync"))
	}
	for _, target := range targets {
		found, err := unpublishedProblems(ctx, s, target, held)
		if errors.Is(err, index.ErrNotes) {
			return append(problems, problem(err.Error(), "git fsck")), nil
		}
		if err != nil {
			return nil, err
		}
		problems = append(problems, found...)
	}
	return problems, nil
}

// brokenRefProblems reports the refs of notes that point at no commit.
func brokenRefProblems(s *snapshot.Snapshot) (problems []Problem) {
	for _, ref := range s.Refs.Broken {
		p := problem(ref+" is not a commit, so its notes do not count", "git update-ref -d "+cquote.Shell(ref)+" && git why sync")
		if sources.IsFetched(ref) {
			p.Fix = "look at it with \"git show " + ref + "\", delete " + notes.Ref + " on that remote, and then: git why sync"
		}
		problems = append(problems, p)
	}
	return problems
}

// isUnfetched reports whether commits here carry decisions but no notes, and
// no notes have ever come from these remotes.
func isUnfetched(s *snapshot.Snapshot, remotes []transport.Remote) bool {
	for _, remote := range remotes {
		if s.Refs.IDs[remote.Ref] != "" || slices.Contains(s.Refs.Broken, remote.Ref) {
			return false
		}
	}
	for e := range s.Index.Unnoted() {
		if slices.ContainsFunc(e.Copies, func(c index.Copy) bool { return c.Unnoted() && !c.Guess }) {
			return true
		}
	}
	return false
}
