package why

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/notes"
)

// sharingProblems compares the notes with the remote's, as last fetched.
func (s *session) sharingProblems(ctx context.Context) (problems []Problem, err error) {
	if lost, _ := index.NeedsBackup(ctx, s.reader, s.refs); lost && s.refs.IDs[notes.Ref] == "" {
		problems = append(problems, Problem{notes.Ref + " was deleted, and only its backup has the notes", "git why sync"})
	}
	name := transport.Default(s.config, s.refs.Branch)
	if name == "" || !s.settings.Sync {
		return problems, nil
	}
	remote := transport.ForPush(s.reader, s.config, name)
	if s.refs.IDs[remote.Ref]+s.refs.IDs[transport.ForFetch(s.reader, s.config, name).Ref] == "" {
		for range s.ix.Unnoted() {
			return append(problems, Problem{fmt.Sprintf("the notes of %q have not been fetched", name), "git why sync"}), nil
		}
	}
	switch behind, err := s.lagsBehind(ctx, remote); {
	case errors.Is(err, index.ErrNotes):
		problems = append(problems, Problem{err.Error(), "git fsck"})
	case err != nil:
		return nil, err
	case behind:
		problems = append(problems, Problem{fmt.Sprintf("%q has commits whose notes are not published", name), "git why sync"})
	}
	return problems, nil
}

// lagsBehind reports whether the remote has commits whose notes it lacks. That
// takes four processes, so the answer is kept until the notes or its branches move.
func (s *session) lagsBehind(ctx context.Context, remote transport.Remote) (bool, error) {
	local, state := s.refs.IDs[notes.Ref], transport.State{Notes: s.refs.IDs[remote.Ref]}
	if local == "" || local == state.Notes {
		return false, nil
	}
	const anyRecord = "any"
	v := verdict{file: s.private("cache", "unpublished"), given: fmt.Sprintf("%s %s %x", local, state.Notes, remote.Stamp())}
	key := strconv.FormatUint(s.ix.Digest(), 16)
	for _, key := range []string{anyRecord, key} {
		if behind, known := v.recall(key); known {
			return behind, nil
		}
	}
	commits, all, err := s.likelyUnpublished(local, state.Notes)
	if err != nil {
		return false, fmt.Errorf("%w: %w", index.ErrNotes, err)
	} else if all {
		key = anyRecord
	}
	unpublished, err := remote.Unpublished(ctx, s.notes, commits, local, state)
	if err == nil {
		v.remember(len(unpublished) > 0, key)
	}
	return len(unpublished) > 0, err
}

// likelyUnpublished picks a few commits whose notes the remote may lack, so that
// status stays quick however many there are. It reports whether those are all.
func (s *session) likelyUnpublished(local, remote string) (commits []string, all bool, err error) {
	const most = 24
	if remote != "" {
		changed, err := s.notes.Changed(remote, local)
		if len(changed) <= most {
			return changed, true, err
		}
		commits = changed[:most/2]
	}
	seen := 0
	for ref := range s.ix.Newest() {
		if commit := lastCommit(s.ix.Entry(ref.ID)); commit != "" {
			commits = addOnce(commits, commit)
		}
		if seen++; seen == most/2 {
			break
		}
	}
	return commits, false, nil
}
