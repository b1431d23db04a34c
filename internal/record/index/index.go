// Package index derives from the history which decisions exist, where they
// apply and whether they are in force, and keeps that in the cache.
//
// There is one way to compute it: by advancing from one state of the refs to
// another. Building from nothing advances from the empty state, so a cache that
// is missing, damaged, outdated or unwritable costs time and changes no answer.
package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/record/sources"
	"github.com/gitwhy/git-why/notes"
)

// version must rise with any change to the keys, to their values, to what is
// read from a message or a note, or to how lines are compared.
const version = 12

// hurriedLimit is how many commits or notes a hurried caller will wait for.
const hurriedLimit = 3000

// ErrUnbuilt tells a hurried caller that the index needs more time.
var ErrUnbuilt = errors.New("the index is not built yet")

// ErrNotes means that a ref of notes cannot be read at all.
var ErrNotes = errors.New("cannot read the notes")

// errDiverged means that the cache cannot be advanced, as when the commit that
// it describes has been pruned.
var errDiverged = errors.New("the cache does not fit the history")

// Options says where the index is kept and what the caller needs of it.
type Options struct {
	Dir string
	// Head names the small file that holds the latest changes. By default each
	// branch has its own.
	Head string
	Need Need
	// Hurried makes Open fail with [ErrUnbuilt] instead of reading much history.
	Hurried bool
	// Progress, if set, hears how many commits a long task has read. The last
	// call for a task passes -1.
	Progress func(task string, done int)
}

// Index answers for one state of the refs. It is not safe for concurrent use.
type Index struct {
	// Behind is set if work was left undone that is worth doing in
	// the background.
	Behind bool

	// Lines says where the decisions' lines are, and reads through Files.
	Lines *locate.Locator
	Files *compare.Reader

	db      *cache.Store
	reader  *anchor.Reader
	notes   *notes.Store
	refs    history.Refs
	options Options
	state   state
	// assumed holds notes that are not written yet, by commit.
	assumed map[string]string
	// unsaved is set if the store has changed, and provisional if it may not be
	// saved, because files were missing or something is only assumed.
	unsaved, provisional bool
}

type tip struct{ ref, id string }

type state struct {
	// shape sums up what changes the meaning of a commit id: the version of
	// the index, the cut-off of a shallow clone, and replacements.
	shape, head string
	// tips are all refs of notes; read are those that were not skipped.
	tips, read []tip

	inForce int
	digest  uint64
	// branches sums up the other branches as adoption last saw them, and searches
	// counts its steps, so that the state changes with each.
	branches, searches uint64
}

// Open brings the cache up to date with refs, and saves it if it can.
func Open(ctx context.Context, reader *anchor.Reader, refs history.Refs, options Options) (*Index, error) {
	ix := &Index{reader: reader, refs: refs, options: options, notes: notes.NewStore(reader.Git, reader.Objects)}
	ix.Files = reader.Files
	ix.db = cache.Load(options.Dir, ix.headName())
	err := ix.refresh(ctx)
	if errors.Is(err, errDiverged) || ix.db.Err() != nil {
		ix.Discard()
		ix.db.Clear()
		err = ix.refresh(ctx)
	}
	if err != nil {
		ix.db.Close()
		return nil, err
	}
	return ix, nil
}

// Close keeps what [Index.Follow] has found, if it can, and releases the cache's files.
func (ix *Index) Close() {
	ix.save()
	ix.db.Close()
}

// Damaged reports whether any answer so far may have been wrong. The caller
// should then call [Index.Discard], open the index again and ask anew.
func (ix *Index) Damaged() bool { return ix.db.Err() != nil }

// Discard closes the index and removes it from the cache.
func (ix *Index) Discard() {
	ix.db.Close()
	cache.Discard(ix.options.Dir)
}

// headName gives each branch a head of its own, so that switching back is free.
func (ix *Index) headName() string {
	return fmt.Sprintf("%x", hash(cmp.Or(ix.options.Head, ix.refs.Branch)))
}

func (ix *Index) refresh(ctx context.Context) error {
	want := ix.wanted()
	saved := ix.db.Get(keyState)
	ix.state = state{}
	cache.Decode(saved, ix.state.describe)
	if ix.state.shape != want.shape {
		ix.db.Clear()
		ix.state = state{shape: want.shape}
	}
	ix.Lines = ix.newLocator()
	if ix.state.head != want.head || !slices.Equal(ix.state.tips, want.tips) {
		if err := ix.advance(ctx, want); err != nil {
			return err
		}
	} else if err := ix.adopt(ctx, false); err != nil {
		return err
	}
	if now := cache.Encode(ix.state.describe); now != saved {
		ix.db.Set(keyState, now)
		ix.unsaved = true
	}
	if err := ix.followAll(ctx); err != nil {
		return err
	}
	ix.save()
	return nil
}

// save ignores failure: an unwritable cache only costs time.
func (ix *Index) save() {
	if !ix.unsaved || ix.provisional || ix.Files.Offline {
		return
	}
	ix.unsaved = false
	if ix.db.Crowded() && ix.options.Hurried {
		ix.Behind = true
	} else if ix.db.Crowded() {
		_ = ix.db.Compact(ix.options.Dir)
		defer cache.Prune(ix.options.Dir)
	}
	_ = ix.db.Save(ix.options.Dir, ix.headName())
}

func (ix *Index) wanted() state {
	want := state{shape: fmt.Sprintf("%d %x", version, hash(ix.refs.Shape()...)), head: ix.refs.Head}
	for _, ref := range ix.refs.Under("refs/") {
		if ownerOf(ref) != nil {
			want.tips = append(want.tips, tip{ref, ix.refs.IDs[ref]})
		}
	}
	return want
}

// ownerOf returns the source whose notes ref holds, or nil.
func ownerOf(ref string) sources.Source {
	for _, source := range sources.All {
		if source.Owns(ref) {
			return source
		}
	}
	return nil
}

func (ix *Index) progress(task string, done int) {
	if ix.options.Progress != nil {
		ix.options.Progress(task, done)
	}
}

func hash(texts ...string) uint64 {
	h := fnv.New64a()
	for _, text := range texts {
		_, _ = h.Write(append([]byte(text), 0)) // a hash takes everything
	}
	return h.Sum64()
}
