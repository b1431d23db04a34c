package index

import (
	"context"
	"fmt"

	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/record/bearing"
)

// update is one batch of changes to the index.
type update struct {
	*Index
	// dirty holds the full ids of the commits whose records must be read again.
	dirty map[string]bool
	// readings holds what the commits read so far hold, and queued counts them.
	readings *cache.Store
	queued   uint64
	// entries holds the entries that are being changed, and before what they were.
	entries, before map[string]*Entry
	// added lists the commits that became reachable, unless that is all of them.
	added []string
	// fresh is set when the index was empty.
	fresh bool

	distiller bearing.Distiller
}

func (ix *Index) newUpdate() *update {
	return &update{
		Index: ix, dirty: map[string]bool{}, readings: cache.New(ix.options.Dir),
		entries: map[string]*Entry{}, before: map[string]*Entry{},
	}
}

// advance applies what has changed between the index's state and want.
func (ix *Index) advance(ctx context.Context, want state) (err error) {
	if want.head == "" && ix.state.head != "" {
		return errDiverged
	}
	u := ix.newUpdate()
	defer u.readings.Close()
	from := ix.state
	u.fresh = from.head == ""
	if ix.state.read, err = ix.unskipped(ctx, want.tips); err != nil {
		return err
	}
	ix.state.head = want.head
	ix.state.tips = want.tips
	if err := u.markChangedNotes(from.read); err != nil {
		return err
	}
	if from.head != want.head {
		if err := u.walk(ctx, from.head); err != nil {
			return err
		}
	}
	if err := u.apply(ctx); err != nil {
		return err
	}
	return ix.adopt(ctx, true)
}

// unskipped returns the tips that their sources want read.
func (ix *Index) unskipped(ctx context.Context, tips []tip) (read []tip, err error) {
	for _, t := range tips {
		skip, err := ownerOf(t.ref).Skips(ctx, ix.reader.Reader, ix.refs, t.ref)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrNotes, err)
		}
		if !skip {
			read = append(read, t)
		}
	}
	return read, nil
}

// markChangedNotes makes the commits dirty whose notes have changed.
func (u *update) markChangedNotes(before []tip) error {
	moves := map[string][2]string{}
	for side, tips := range [2][]tip{before, u.state.read} {
		for _, t := range tips {
			move := moves[t.ref]
			move[side] = t.id
			moves[t.ref] = move
		}
	}
	for _, move := range moves {
		if move[0] == move[1] {
			continue
		}
		commits, err := u.notes.Changed(move[0], move[1])
		if err != nil && move[0] != "" {
			return errDiverged
		} else if err != nil {
			return fmt.Errorf("%w: %w", ErrNotes, err)
		}
		for _, commit := range commits {
			u.dirty[commit] = true
		}
	}
	if u.options.Hurried && len(u.dirty) > hurriedLimit {
		return ErrUnbuilt
	}
	return nil
}
