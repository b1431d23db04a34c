package snapshot

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// revisionHead names the index head that all revisions share. No branch has a space.
const revisionHead = "any revision"

func open(ctx context.Context, s *session.Session, options Options) (*Snapshot, error) {
	snap := &Snapshot{Session: s, committed: options.Committed || options.Commit != ""}
	wanted := index.Options{Dir: s.Private("cache"), Need: options.Need, Hurried: options.Hurried, Progress: s.Progress}
	if options.Commit != "" {
		snap.Session = detached(s, options.Commit)
		snap.Past = true
		wanted.Head = revisionHead
	}
	var err error
	snap.Index, err = openIndex(ctx, snap.Session, wanted)
	if err != nil {
		return nil, err
	}
	snap.Index.Files.Unsaved = options.Unsaved
	return snap, nil
}

// close leaves to the background what the index has not had time for.
func (s *Snapshot) close() {
	s.Index.Close()
	if s.Index.Behind && !s.Past {
		s.StartJob(session.JobIndex)
	}
}

// detached returns a copy of s in which HEAD is detached at commit.
func detached(s *session.Session, commit string) *session.Session {
	at := *s
	at.Refs.Head = commit
	at.Refs.Branch = ""
	return &at
}

func openIndex(ctx context.Context, s *session.Session, options index.Options) (*index.Index, error) {
	ix, err := index.Open(ctx, s.Reader, s.Refs, options)
	if errors.Is(err, index.ErrNotes) {
		s.Warnf("%v; answering from commit messages alone", err)
		ix, err = index.Open(ctx, s.Reader, withoutNotes(s.Refs), options)
	}
	if errors.Is(err, index.ErrUnbuilt) {
		s.StartJob(session.JobIndex)
	}
	return ix, err
}

func withoutNotes(refs history.Refs) history.Refs {
	refs.IDs = maps.Clone(refs.IDs)
	maps.DeleteFunc(refs.IDs, func(ref, _ string) bool {
		return strings.HasPrefix(ref, "refs/notes/") || strings.HasPrefix(ref, "refs/why/")
	})
	return refs
}

// assumePending adds to the index, in memory, what the next writer will store.
func (s *Snapshot) assumePending(ctx context.Context) error {
	outcome, err := s.MatchPending(ctx)
	if err != nil {
		return err
	}
	s.Queued = slices.DeleteFunc(outcome.Queued, func(it pending.Item) bool { return it.IsForAnotherBranch(s.Refs) })
	s.Unwritten = outcome.Notes
	queued := lists.Map(s.Queued, func(it pending.Item) decision.Record { return it.Record })
	return s.Index.Assume(ctx, index.Assumed{Notes: outcome.Notes, Queued: queued, Exported: s.beyondCutOff()})
}
