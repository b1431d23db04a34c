package index

import (
	"context"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/internal/cache"
)

// batchSize is about how many commits, or entries, are held in memory at once.
// Tests make it smaller.
var batchSize = 1024

// enqueue keeps a reading until the order of its commit is known. The last comes
// out first, so a walk's commits come out with the oldest first.
func (u *update) enqueue(r reading) {
	u.queued++
	u.readings.Set(descending(u.queued), cache.Encode(r.describe))
	delete(u.dirty, r.commit)
}

// apply reads the dirty commits, and stores all that follows from what was read.
func (u *update) apply(ctx context.Context) error {
	for commits := range slices.Chunk(slices.Sorted(maps.Keys(u.dirty)), batchSize) {
		if err := u.readCommits(ctx, commits); err != nil {
			return err
		}
	}
	if err := u.loadAll(ctx); err != nil {
		return err
	}
	u.planAdoption()
	return u.storeEntries()
}

// loadAll stores the entries of each batch before it loads the next. Those that
// adoption may concern are touched again at the end, when all copies are known.
func (u *update) loadAll(ctx context.Context) error {
	var adoptable []string
	for batch := range u.batches {
		if len(u.entries) >= batchSize {
			adoptable = append(adoptable, u.adoptable()...)
			if err := u.storeEntries(); err != nil {
				return err
			}
		}
		if err := u.load(ctx, batch); err != nil {
			return err
		}
	}
	if u.readings.Err() != nil {
		return errDiverged
	}
	for _, id := range adoptable {
		u.touch(id)
	}
	return nil
}

func (u *update) batches(yield func([]reading) bool) {
	var batch []reading
	for _, value := range u.readings.Scan("") {
		var r reading
		cache.Decode(value, r.describe)
		batch = append(batch, r)
		if len(batch) == batchSize {
			if !yield(batch) {
				return
			}
			batch = batch[:0]
		}
	}
	yield(batch)
}

func (u *update) adoptable() (ids []string) {
	for id, e := range u.entries {
		if slices.ContainsFunc(e.all, func(c Copy) bool { return c.stranded() || c.Has(Adopted) }) {
			ids = append(ids, id)
		}
	}
	return ids
}
