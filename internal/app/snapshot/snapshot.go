// Package snapshot gives a workflow the record as it stands at one revision or
// in the work tree, and reports its entries as decisions.
package snapshot

import (
	"context"
	"errors"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// Options says which snapshot to read, and how much of it.
type Options struct {
	// Commit is the id of the revision to read. If it is empty, the work tree is read.
	Commit string
	// Committed has the lines be those of HEAD, though the queue still counts.
	Committed bool
	// Unsaved stands in for some files of the work tree, as an editor's buffers do.
	Unsaved map[string][]byte
	// Need says which decisions' lines the caller will ask about.
	Need index.Need
	// Hurried is for hooks. Rather than read much history, [Read] then starts a
	// process to do so, and fails with [index.ErrUnbuilt].
	Hurried bool
	// Stored leaves out what is not in git yet.
	Stored bool
}

// Snapshot is the record at Refs.Head. It is valid until its callback returns.
type Snapshot struct {
	*session.Session
	// Index includes the pending decisions, as if their notes were written.
	Index *index.Index
	// Queued are the decisions that still wait for a commit.
	Queued []pending.Item
	// Unwritten holds, by commit, the notes that the next writer will store.
	Unwritten map[string]string
	// Past is set for a revision, which has no branch, work tree or queue.
	Past bool

	// committed is set unless the lines are those of the work tree.
	committed bool
	view      *locate.View // made on first use
}

// Read passes a snapshot to read. If the cache turns out to be damaged, it
// rebuilds it and calls read again, so read must change nothing.
func Read[T any](ctx context.Context, s *session.Session, options Options, read func(*Snapshot) (T, error)) (T, error) {
	var none T
	for range 2 {
		snap, err := open(ctx, s, options)
		if err != nil {
			return none, err
		}
		result := none
		if !options.Stored && !snap.Past {
			err = snap.assumePending(ctx)
		}
		if err == nil {
			result, err = read(snap)
		}
		if !snap.Index.Damaged() {
			snap.close()
			return result, err
		}
		snap.Index.Discard()
	}
	return none, errors.New("the cache is damaged: remove the folder " + s.Private("cache"))
}

// With is [Read] in a session of its own.
func With[T any](ctx context.Context, r *session.Repo, options Options, read func(*Snapshot) (T, error)) (T, error) {
	return session.With(ctx, r, func(s *session.Session) (T, error) { return Read(ctx, s, options, read) })
}

// Build brings the index of HEAD up to date in the cache.
func Build(ctx context.Context, s *session.Session) error {
	_, err := Read(ctx, s, Options{Need: index.AllLines, Stored: true}, func(*Snapshot) (struct{}, error) { return struct{}{}, nil })
	return err
}
