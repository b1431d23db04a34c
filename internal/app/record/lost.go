package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// lookUpLost returns the decision with this whole id if it has lost its commit, and else nil.
func lookUpLost(ctx context.Context, s *session.Session, id string) (*current, error) {
	return snapshot.Read(ctx, s, snapshot.Options{}, func(snap *snapshot.Snapshot) (*current, error) {
		e := snap.Index.Entry(strings.ToLower(strings.TrimSpace(id)))
		if !e.Stranded() {
			return nil, nil
		}
		lost, err := carry.Lost(ctx, snap)
		if err != nil || !slices.ContainsFunc(lost, func(other *index.Entry) bool { return other.ID == e.ID }) {
			return nil, err
		}
		return &current{Entry: e.AsElsewhere(), decision: snap.Present(e.AsElsewhere()), lost: true}, nil
	})
}

// lookUpAnywhere is [lookUp] that also finds a decision which has lost its commit.
func lookUpAnywhere(ctx context.Context, s *session.Session, id string) (current, error) {
	old, err := lookUp(ctx, s, id)
	if !errors.Is(err, snapshot.ErrNoDecision) {
		return old, err
	}
	lost, lostErr := lookUpLost(ctx, s, id)
	if lost == nil {
		return old, cmp.Or(lostErr, err)
	}
	return *lost, nil
}

// reattach aims a lost decision at the uncommitted changes to files or, if there are none, at HEAD.
func reattach(ctx context.Context, s *session.Session, r decision.Record, files []string) ([]pending.Item, string, error) {
	if len(files) == 0 {
		return nil, "", fmt.Errorf("the decision %q has lost its commit: name the files that it is about now", r.ID)
	}
	sc, err := readScope(s, files, "")
	if err != nil {
		return nil, "", err
	}
	dirty, err := history.Dirty(ctx, s.Git, true)
	if err != nil {
		return nil, "", err
	}
	note := Note{Files: files, Next: true}
	if !slices.ContainsFunc(dirty, sc.covers) {
		note = Note{Files: files, Commit: "HEAD"}
	}
	it, err := chooseCommit(ctx, s, r, note, history.Identity{})
	return described(ctx, s, it, err)
}
