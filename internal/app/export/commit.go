package export

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/sys/proc"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// GoesWithCommit reports whether a commit on this branch brings the export up to date.
func GoesWithCommit(s *session.Session) bool {
	return s.Settings.Export == settings.ExportCommit && s.Refs.OnDefault()
}

// Commit is a commit that is being made.
type Commit struct {
	Changes []history.Change
	// Queue is the state of the pending decisions, and Records are those that go with the commit.
	Queue   pending.Outcome
	Records []decision.Record
}

// AddToCommit stages the export as it should be after a commit, without the decisions
// that stay pending. It never makes a commit of nothing, or undoes a deletion.
func AddToCommit(ctx context.Context, s *session.Session, c Commit) error {
	deletes := func(change history.Change) bool { return change.Path == exportfile.Path && change.New == "" }
	if len(c.Changes) == 0 && !proc.CommitMayBeEmpty() || slices.ContainsFunc(c.Changes, deletes) {
		return nil
	}
	before, old, ours, err := readStaged(ctx, s)
	if err != nil || !ours {
		return err
	}
	text, err := snapshot.Read(ctx, s, snapshot.Options{Hurried: true, Stored: true}, func(snap *snapshot.Snapshot) ([]byte, error) {
		return textAfter(ctx, snap, c, old)
	})
	if errors.Is(err, index.ErrUnbuilt) { // a later commit makes up for it
		return nil
	}
	if err != nil || text == nil {
		return err
	}
	after, err := history.WriteBlob(ctx, s.Git, text)
	if err != nil {
		return err
	}
	return loan{before: before, after: after}.begin(ctx, s.Repo)
}

// readStaged reports false if the file is someone else's, or hidden by a sparse checkout.
func readStaged(ctx context.Context, s *session.Session) (id string, text []byte, ours bool, err error) {
	inTree, err := session.ReadExport(s.InTree(exportfile.Path))
	if errors.Is(err, session.ErrForeignFile) {
		return "", nil, false, nil
	}
	if err == nil && inTree == nil {
		if sparse, err := history.IsSparse(ctx, s.Git, exportfile.Path); err != nil || sparse {
			return "", nil, false, err
		}
	}
	if id, err = history.StagedID(ctx, s.Git, exportfile.Path); err != nil || id == "" {
		return "", nil, err == nil, err
	}
	blob, err := s.Reader.Objects.Read(id, math.MaxInt32)
	return id, blob.Data, len(blob.Data) == 0 || exportfile.IsOurs(blob.Data), err
}

// textAfter returns nil if the old text will do.
func textAfter(ctx context.Context, s *snapshot.Snapshot, c Commit, old []byte) ([]byte, error) {
	s.Queued = c.Queue.Queued
	if err := s.Index.Assume(ctx, index.Assumed{Notes: c.Queue.Notes, Queued: c.Records}); err != nil {
		return nil, err
	}
	if outdated, known := outdatedCache(s).Get(byContent(old)); known && !outdated {
		return nil, nil
	}
	p := planFrom(s, s.InTree(exportfile.Path), old)
	if !p.outdated() {
		p.cache.Put(false, byContent(old))
		return nil, nil
	}
	p.cache.Put(false, byContent(p.text))
	return p.text, nil
}
