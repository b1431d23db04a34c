package status

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/transport"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/notes"
)

// sharingProblems compares the notes with the remote's, as last fetched.
func sharingProblems(ctx context.Context, s *snapshot.Snapshot) (problems []Problem, err error) {
	if s.Refs.IDs[notes.Ref] == "" && s.Refs.IDs[notes.BackupRef] != "" {
		problems = append(problems, Problem{notes.Ref + " was deleted, and only its backup has the notes", "git why sync"})
	}
	name := transport.Default(s.Config, s.Refs.Branch)
	if name == "" || !s.Settings.Sync {
		return problems, nil
	}
	remote := transport.ForPush(s.Reader, s.Config, name)
	if s.Refs.IDs[remote.Ref]+s.Refs.IDs[transport.ForFetch(s.Reader, s.Config, name).Ref] == "" {
		for range s.Index.Unnoted() {
			return append(problems, Problem{fmt.Sprintf("the notes of %q have not been fetched", name), "git why sync"}), nil
		}
	}
	switch behind, err := lagsBehind(ctx, s, remote); {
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
func lagsBehind(ctx context.Context, s *snapshot.Snapshot, remote transport.Remote) (bool, error) {
	local := s.Refs.IDs[notes.Ref]
	state := transport.State{Notes: s.Refs.IDs[remote.Ref]}
	if local == "" || local == state.Notes {
		return false, nil
	}
	const anyRecord = "any"
	v := cache.Bool{File: s.Private("cache", "unpublished"), Given: fmt.Sprintf("%s %s %x", local, state.Notes, remote.Stamp())}
	key := strconv.FormatUint(s.Index.Digest(), 16)
	for _, key := range []string{anyRecord, key} {
		if behind, known := v.Get(key); known {
			return behind, nil
		}
	}
	commits, all, err := likelyUnpublished(s, local, state.Notes)
	if err != nil {
		return false, fmt.Errorf("%w: %w", index.ErrNotes, err)
	} else if all {
		key = anyRecord
	}
	unpublished, err := remote.Unpublished(ctx, s.Notes, commits, local, state)
	if err == nil {
		v.Put(len(unpublished) > 0, key)
	}
	return len(unpublished) > 0, err
}

// likelyUnpublished picks a few commits whose notes the remote may lack, so that
// status stays quick however many there are. It reports whether those are all.
func likelyUnpublished(s *snapshot.Snapshot, local, remote string) (commits []string, all bool, err error) {
	const most = 24
	if remote != "" {
		changed, err := s.Notes.Changed(remote, local)
		if len(changed) <= most {
			return changed, true, err
		}
		commits = changed[:most/2]
	}
	seen := 0
	for ref := range s.Index.Newest() {
		if commit := snapshot.LastCommit(s.Index.Entry(ref.ID)); commit != "" {
			commits = lists.AddOnce(commits, commit)
		}
		seen++
		if seen == most/2 {
			break
		}
	}
	return commits, false, nil
}
