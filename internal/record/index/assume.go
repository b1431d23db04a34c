package index

import (
	"context"
	"math"
	"slices"

	"github.com/gitwhy/git-why/decision"
)

// Assumed is what counts in one work tree without being in the history.
type Assumed struct {
	// Notes are about to be written, and are keyed by commit.
	Notes map[string]string
	// Queued records are pending, the oldest first.
	Queued []decision.Record
	// Exported records are from decisions.md, and count unless the history has them.
	Exported []decision.Record
}

// Assume adds to the index in memory. The cache never holds any of it.
func (ix *Index) Assume(ctx context.Context, a Assumed) error {
	const beforeAll, afterAll = 1, math.MaxUint64
	u := ix.newUpdate()
	defer u.readings.Close()
	ix.assumed = a.Notes
	ix.provisional = ix.provisional || len(a.Notes)+len(a.Queued)+len(a.Exported) > 0
	for commit := range a.Notes {
		u.dirty[commit] = true
	}
	for i, r := range a.Queued {
		e := u.touch(r.ID)
		e.all = append(e.all, Copy{Record: r, Marks: Queued, order: afterAll - uint64(len(a.Queued)-1-i)})
	}
	for _, r := range a.Exported {
		if e := u.peek(r.ID); !slices.ContainsFunc(e.all, func(c Copy) bool { return !c.stranded() }) {
			e = u.touch(r.ID)
			e.all = append(e.all, Copy{Record: r, Marks: Exported, order: beforeAll})
		}
	}
	if err := u.apply(ctx); err != nil || !ix.hasPrefix(keyUnexamined) {
		return err
	}
	return ix.adopt(ctx, false)
}
