// Package wordindex finds commits by their words: those of the subject and the
// body, of the paths, and of the changed lines.
//
// Commits are numbered as they are first met, on whichever branch, and nothing is
// ever taken out. The caller passes over those that HEAD does not reach. Messages
// are quick to read and come first. Changes follow, for as long as there is time.
//
// It is kept apart from the index of the record, so that only a search pays for it.
package wordindex

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/history"
)

// version must rise with any change to the keys, to their values or to how text is split.
const version = 1

// The index is one sorted map. FAMILY is [inMessages] or [inChanges], and FIRST is
// the number of the first commit of a batch.
const (
	keyState    = "\x01"
	keyCommit   = "c" // number: its id
	keyLengths  = "l" // FAMILY, FIRST: two bytes for each commit of the batch
	keyPostings = "p" // FAMILY, term, NUL, FIRST: the commits of the batch that have the term
)

const headName = "words"

// Index is not safe for concurrent use.
type Index struct {
	// Progress, if set, hears how many commits a task has read, and -1 at its end.
	Progress func(task string, done int)

	dir     string
	db      *cache.Store
	reader  *history.Reader
	refs    history.Refs
	state   state
	unsaved bool
}

type state struct {
	// shape sums up what changes the meaning of a commit id.
	shape string
	// tips are commits whose whole history has its messages in the index, the latest first.
	tips []string
	// messages counts the commits, and changes the first so many whose changes are read.
	messages, changes int
}

func (s *state) describe(c *cache.Codec) {
	c.Text(&s.shape)
	c.Texts(&s.tips)
	cache.Number(c, &s.messages)
	cache.Number(c, &s.changes)
}

// Open returns the index in dir as it was last saved, or else an empty one.
func Open(dir string, reader *history.Reader, refs history.Refs) *Index {
	ix := &Index{dir: dir, db: cache.Load(dir, headName), reader: reader, refs: refs}
	cache.DecodeCopy(ix.db.Get(keyState), ix.state.describe)
	if shape := fmt.Sprint(version, refs.Shape()); ix.state.shape != shape {
		ix.db.Clear()
		ix.state = state{shape: shape}
	}
	return ix
}

// Close releases the index's files.
func (ix *Index) Close() { ix.db.Close() }

// Damaged reports whether any answer so far may have been wrong.
func (ix *Index) Damaged() bool { return ix.db.Err() != nil }

// Discard empties the index, and removes it from the cache.
func (ix *Index) Discard() {
	ix.db.Clear()
	cache.Discard(ix.dir)
	ix.state = state{shape: ix.state.shape}
}

// HasAllMessages reports whether every commit that HEAD reaches is in the index.
func (ix *Index) HasAllMessages() bool {
	return ix.refs.Head == "" || slices.Contains(ix.state.tips, ix.refs.Head)
}

// Commits counts the commits in the index.
func (ix *Index) Commits() int { return ix.state.messages }

// UnreadChanges counts the commits whose changes are yet to be read. A partial
// clone would have to fetch them, and so reads none.
func (ix *Index) UnreadChanges() int {
	if ix.reader.Partial {
		return 0
	}
	return ix.state.messages - ix.state.changes
}

// IsComplete reports whether nothing is left to read.
func (ix *Index) IsComplete() bool { return ix.HasAllMessages() && ix.UnreadChanges() == 0 }

// Advance reads what is new, and stops soon after the deadline of each stage.
func (ix *Index) Advance(ctx context.Context, forMessages, forChanges time.Time) error {
	if !ix.HasAllMessages() {
		if err := ix.readMessages(ctx, forMessages); err != nil {
			return err
		}
	}
	return ix.readChanges(ctx, forChanges)
}

// Save keeps what has been read, if it can. An unwritable cache only costs time.
func (ix *Index) Save() {
	if !ix.unsaved {
		return
	}
	ix.unsaved = false
	ix.db.Set(keyState, cache.Encode(ix.state.describe))
	if ix.db.Crowded() {
		_ = ix.db.Compact(ix.dir)
	}
	_ = ix.db.Save(ix.dir, headName)
	cache.Prune(ix.dir)
}

func (ix *Index) progress(task string, done int) {
	if ix.Progress != nil {
		ix.Progress(task, done)
	}
}

// numberKey sorts as the numbers do.
func numberKey(n int) string { return string(binary.BigEndian.AppendUint32(nil, uint32(n))) }

// numberOf reads the number with which a key ends.
func numberOf(key string) int { return int(binary.BigEndian.Uint32([]byte(key[len(key)-4:]))) }
