package snapshot

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"

	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/notes"
)

// fate says where the lines of a decision are at HEAD.
type fate byte

const (
	unjudged fate = iota
	linesStand
	// linesFound means that they have been edited or moved.
	linesFound
	linesGone
)

// fates are kept in the cache for one state of HEAD and the notes, so that
// asking again reads no code.
type fates struct {
	all     map[uint64]fate
	changed bool
	store   func([]byte)
	// sought counts the decisions of this call whose lines did not stand.
	sought int
}

// fateSize is the bytes of one in the cache: its key, and then itself.
const fateSize = 8 + 1

func (s *Snapshot) fates() *fates {
	if s.judged != nil {
		return s.judged
	}
	key := fmt.Sprint("stale ", s.Refs.Head, s.Refs.IDs[notes.Ref], s.Refs.IDs[notes.BackupRef], s.FetchedTips())
	s.judged = &fates{all: map[uint64]fate{}, store: func(data []byte) { s.Tracer().Remember(key, data) }}
	for data := s.Tracer().Recall(key); len(data) >= fateSize; data = data[fateSize:] {
		s.judged.all[binary.BigEndian.Uint64(data)] = fate(data[fateSize-1])
	}
	return s.judged
}

// fateKey also covers the copies that are not stored yet.
func fateKey(e *index.Entry) uint64 {
	h := fnv.New64a()
	for _, k := range e.Copies {
		_, _ = h.Write([]byte(e.ID + " " + k.Commit)) // a hash takes everything
	}
	return h.Sum64()
}

func (v *fates) of(e *index.Entry) fate { return v.all[fateKey(e)] }

func (v *fates) set(e *index.Entry, to fate) {
	key := fateKey(e)
	v.all[key], v.changed = to, v.changed || v.all[key] != to
}

func (v *fates) save() {
	if !v.changed {
		return
	}
	data := make([]byte, 0, len(v.all)*fateSize)
	for key, fate := range v.all {
		data = append(binary.BigEndian.AppendUint64(data, key), byte(fate))
	}
	v.store(data)
	v.changed = false
}
