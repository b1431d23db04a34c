// Package cache keeps all that can be computed again, in one checksummed format.
// A [File] holds one value and a [Folder] many, each written by a [Codec].
//
// A [Store] is a sorted map. A large base file is read on demand, and a small
// head file holds what has changed since. Files are never modified, only
// replaced, so readers take no lock and wait for no writer; every block has a
// checksum; and without a folder to write to, it all works in memory. An
// embedded database gives none of the three.
package cache

import (
	"cmp"
	"iter"
)

// Store maps keys to values. An empty value is no value. However much is set,
// it holds only some megabytes in memory, if it has a folder. It is not safe
// for concurrent use, but any number of stores may share a folder.
type Store struct {
	// Each of these lies over the next. An empty value hides what is below it.
	changes    *sortedMap
	runs       []run // the oldest first
	head, base *table

	dir      string // where runs are written; "" for memory
	baseName string
	// scans counts the scans under way, which may be reading any run.
	scans int
	// err is the damage found in tables that have since been closed.
	err error
	// compactErr is why the last compaction failed.
	compactErr error
}

// New returns an empty store that puts into dir, unless that is empty, what does
// not fit in memory.
func New(dir string) *Store {
	return &Store{changes: &sortedMap{}, head: &table{}, base: &table{}, dir: dir}
}

// Close releases the files.
func (s *Store) Close() {
	for t := range s.tables {
		t.close()
	}
}

// Clear empties the store and forgets any damage. What was saved stays on disk.
func (s *Store) Clear() {
	s.Close()
	*s = *New(s.dir)
}

// tables yields the tables from the top down.
func (s *Store) tables(yield func(*table) bool) {
	for i := len(s.runs) - 1; i >= 0; i-- {
		if !yield(s.runs[i].table) {
			return
		}
	}
	_ = yield(s.head) && yield(s.base)
}

// Err returns [ErrDamaged] if some read has missed data. No answer since the
// store was opened can be trusted then.
func (s *Store) Err() error {
	err := s.err
	for t := range s.tables {
		err = cmp.Or(err, t.err)
	}
	return err
}

// Get returns the value of key, or "".
func (s *Store) Get(key string) string {
	if value, ok := s.changes.get(key); ok {
		return value
	}
	for t := range s.tables {
		if value, ok := t.get(key); ok {
			return value
		}
	}
	return ""
}

// Set gives key a value, or removes it if that is empty.
func (s *Store) Set(key, value string) {
	building := s.base.empty() && s.head.empty()
	if building && value != "" || value != s.Get(key) {
		s.changes.set(key, value)
		s.spillIfFull()
	}
}

// SetAll sets n pairs that are sorted. If they are many, it is faster than [Store.Set].
func (s *Store) SetAll(n int, pairs iter.Seq2[string, string]) {
	if n > maxChanges {
		s.spill()
		s.addRun(n, pairs)
		return
	}
	for key, value := range pairs {
		s.Set(key, value)
	}
}

// Scan yields in order the keys that begin with prefix, less that prefix, and
// their values. Changes made meanwhile may be seen or missed.
func (s *Store) Scan(prefix string) iter.Seq2[string, string] { return s.scan(prefix, (*table).from) }

// Sweep is like [Store.Scan] for a long range that is read once. It reuses its
// memory, so a key or a value, or any part of one, is valid only until the next.
func (s *Store) Sweep(prefix string) iter.Seq2[string, string] { return s.scan(prefix, (*table).sweep) }

func (s *Store) scan(prefix string, read func(t *table, start string) cursor) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		s.scans++
		defer func() { s.scans-- }()
		cursors := []cursor{s.changes.from(prefix)}
		for t := range s.tables {
			if !t.empty() {
				cursors = append(cursors, read(t, prefix))
			}
		}
		for key, value := range merge(cursors, prefix) {
			if value != "" && key != baseKey && !yield(key[len(prefix):], value) {
				return
			}
		}
	}
}
