// Package store is the sorted key-value store under the index.
//
// A large base file is read on demand, and a small head file holds what has
// changed since. Files are never modified, only replaced, so readers take no
// lock and wait for no writer; every block has a checksum; and without a folder
// to write to, it all works in memory. An embedded database gives none of the three.
package store

import (
	"iter"
	"os"
	"slices"
	"strings"
)

// Store maps keys to values. An empty value is no value. It is not safe for
// concurrent use, but any number of stores may share a folder.
type Store struct {
	base     *table
	baseName string // "" if the base is only in memory
	file     *os.File
	changes  map[string]string
}

// New returns an empty store.
func New() *Store { return &Store{base: &table{}, changes: map[string]string{}} }

// Close releases the base file.
func (s *Store) Close() {
	if s.file != nil {
		_ = s.file.Close() // it was only read
	}
}

// Err returns [ErrDamaged] if some read has missed data. No answer since the
// store was opened can be trusted then.
func (s *Store) Err() error { return s.base.err }

// Get returns the value of key, or "".
func (s *Store) Get(key string) string {
	if value, ok := s.changes[key]; ok {
		return value
	}
	return s.stored(key)
}

func (s *Store) stored(key string) string {
	for found, value := range s.base.from(key) {
		if found == key {
			return value
		}
		break
	}
	return ""
}

// Set gives key a value, or removes it if that is empty.
func (s *Store) Set(key, value string) {
	// A head that repeats its base is only larger, so a store that is being
	// built does not look.
	if s.baseName != "" && value == s.stored(key) {
		delete(s.changes, key)
	} else if value != "" || s.Get(key) != "" {
		s.changes[key] = value
	}
}

// Scan yields in order the keys that begin with prefix, less that prefix, and
// their values. Changes made meanwhile may be missed.
func (s *Store) Scan(prefix string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		changed := s.changed(prefix)
		emit := func(key, value string) bool { return value == "" || yield(key[len(prefix):], value) }
		for key, value := range s.base.from(prefix) {
			if !strings.HasPrefix(key, prefix) {
				break
			}
			for ; len(changed) > 0 && changed[0].key <= key; changed = changed[1:] {
				if changed[0].key == key {
					value = changed[0].value
				} else if !emit(changed[0].key, changed[0].value) {
					return
				}
			}
			if !emit(key, value) {
				return
			}
		}
		for _, p := range changed {
			if !emit(p.key, p.value) {
				return
			}
		}
	}
}

func (s *Store) changed(prefix string) []pair {
	var pairs []pair
	for key, value := range s.changes {
		if strings.HasPrefix(key, prefix) {
			pairs = append(pairs, pair{key, value})
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return strings.Compare(a.key, b.key) })
	return pairs
}
