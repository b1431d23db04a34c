package index

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/notes"
)

const commitLoreRef = "refs/notes/commitlore"

// update is one batch of changes to the index.
type update struct {
	*Index
	// dirty holds the full ids of the commits whose records must be read again.
	dirty map[string]bool
	// readings holds what the commits read so far hold.
	readings map[string]*reading
	// entries holds the entries that are being changed, and before what they were.
	entries, before map[string]*Entry
	// added lists the commits that became reachable, unless that is all of them.
	added []string
	// left holds commits that became unreachable, and descend from every
	// reachable commit but those added.
	left map[string]bool
	// fresh is set when the index was empty.
	fresh bool
}

func (ix *Index) newUpdate() *update {
	return &update{
		Index: ix, dirty: map[string]bool{}, readings: map[string]*reading{},
		entries: map[string]*Entry{}, before: map[string]*Entry{},
	}
}

// advance applies what has changed between the index's state and want.
func (ix *Index) advance(ctx context.Context, want state) (err error) {
	if want.head == "" && ix.state.head != "" {
		return errDiverged
	}
	u := ix.newUpdate()
	u.fresh = ix.state.head == ""
	if want.sources, err = ix.sources(ctx, want.tips); err != nil {
		return err
	}
	from := ix.state
	ix.state.head, ix.state.tips, ix.state.sources = want.head, want.tips, want.sources
	noted := sync.OnceValues(func() ([]string, error) { return u.markChangedNotes(from.sources) })
	// A first walk never asks what is dirty, so git need not wait for that.
	if !u.fresh || want.head == "" || ix.options.Hurried {
		_, err = noted()
	}
	if err == nil && from.head != want.head {
		err = u.walk(ctx, from.head, noted)
	}
	if err != nil {
		return err
	}
	return u.apply(ctx)
}

// apply reads the dirty commits, and settles all that follows from them.
func (u *update) apply(ctx context.Context) error {
	if err := u.load(ctx); err != nil {
		return err
	}
	if err := u.unlessOffline(ctx, u.adopt(ctx)); err != nil {
		return err
	}
	u.settle()
	return nil
}

// sources leaves the backup out while the notes have only moved on from it, so
// that a note removed with plain git stays removed.
func (ix *Index) sources(ctx context.Context, tips []tip) ([]tip, error) {
	needed, err := NeedsBackup(ctx, ix.reader, ix.refs)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotes, err)
	} else if needed {
		return tips, nil
	}
	return slices.DeleteFunc(slices.Clone(tips), func(t tip) bool { return t.ref == notes.BackupRef }), nil
}

// NeedsBackup reports whether the notes were pruned or overwritten since they
// were last written.
func NeedsBackup(ctx context.Context, reader *history.Reader, refs history.Refs) (bool, error) {
	backup, current := refs.IDs[notes.BackupRef], refs.IDs[notes.Ref]
	if backup == "" || backup == current || current == "" {
		return backup != "" && current == "", nil
	}
	contained, err := reader.IsAncestor(ctx, backup, current)
	return !contained, err
}

// markChangedNotes makes the commits dirty whose notes have changed, and returns them.
func (u *update) markChangedNotes(before []tip) ([]string, error) {
	moves := map[string][2]string{}
	for side, tips := range [2][]tip{before, u.state.sources} {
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
			return nil, errDiverged
		} else if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrNotes, err)
		}
		for _, commit := range commits {
			u.dirty[commit] = true
		}
	}
	if u.options.Hurried && len(u.dirty) > hurriedLimit {
		return nil, ErrUnbuilt
	}
	return slices.Sorted(maps.Keys(u.dirty)), nil
}
