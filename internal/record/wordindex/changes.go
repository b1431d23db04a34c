package wordindex

import (
	"context"
	"slices"
	"time"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// Of a large change only so much is read. The rest would say little of what it is about.
const (
	mostPaths        = 200
	mostLinesOfFile  = 400
	mostTermsOfLines = 20_000
	longestLine      = 300
)

// readChanges adds the changes of the commits that lack them, in their order.
func (ix *Index) readChanges(ctx context.Context, deadline time.Time) error {
	const task, atOnce = "Indexing changes", 4000
	defer ix.progress(task, -1)
	for ix.UnreadChanges() > 0 && !ix.Damaged() && (ix.UnreadChanges() <= alwaysRead || time.Now().Before(deadline)) {
		ids := make([]string, min(ix.UnreadChanges(), atOnce))
		for i := range ids {
			ids[i] = ix.commit(ix.state.changes + i)
		}
		b := newBatch(inChanges, ix.state.changes)
		err := ix.addChanges(ctx, b, ids, func() bool {
			ix.progress(task, b.first+b.count())
			return b.isFull() || len(ids) > alwaysRead && time.Now().After(deadline)
		})
		if err != nil {
			return err
		}
		ix.store(b)
		ix.state.changes += b.count()
	}
	return nil
}

func (ix *Index) commit(number int) string { return ix.db.Get(keyCommit + numberKey(number)) }

// addChanges adds one of ids at least, and more until it has enough. A commit that
// git cannot read, as one that has been pruned, counts as far as it was read.
func (ix *Index) addChanges(ctx context.Context, b *batch, ids []string, enough func() bool) error {
	for b.count() < len(ids) {
		stopped, err := ix.addPatches(ctx, b, ids[b.count():], enough)
		if stopped || err != nil && gitx.ExitCode(err) < 0 {
			return err
		}
		b.endCommit()
	}
	return nil
}

// addPatches leaves the last commit that it reads open, unless it has stopped before another.
func (ix *Index) addPatches(ctx context.Context, b *batch, ids []string, enough func() bool) (stopped bool, err error) {
	var paths, room int
	var hidden bool
	for line, err := range ix.reader.Patches(ctx, ids) {
		switch {
		case err != nil:
			return false, err
		case line.Path == "":
			if line.Commit > 0 {
				if b.endCommit(); enough() {
					return true, nil
				}
			}
			paths = 0
			hidden = slices.Contains(ix.refs.Shallow, ids[line.Commit]) // it only seems to add everything
		case hidden:
		case line.Text == nil:
			if paths++; paths <= mostPaths {
				b.Words(line.Path, b.addShort)
			}
			room = roomFor(line)
		case room > 0 && b.long < mostTermsOfLines && len(line.Text) <= longestLine:
			room--
			b.Words(string(line.Text), b.addLong)
		}
	}
	return false, nil
}

// roomFor returns how many lines of a file are worth reading.
func roomFor(first history.PatchLine) int {
	if compare.IsGenerated(first.Path) {
		return 0
	}
	return mostLinesOfFile
}
