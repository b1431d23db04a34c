// Package cache is the sorted key-value store under the index.
//
// A large base file is read on demand, and a small head file holds what has
// changed since. Files are never modified, only replaced, so readers take no
// lock and wait for no writer; every block has a checksum; and without a folder
// to write to, it all works in memory. An embedded database gives none of the three.
package cache

import (
	"cmp"
	"iter"
	"os"
	"slices"
	"strings"
)

// Store maps keys to values. An empty value is no value. It is not safe for
// concurrent use, but any number of stores may share a folder.
type Store struct {
	// changes lie over head, and head over base.
	base, head *table
	changes    map[string]string

	baseName string // "" if the base is only in memory
	headSize int64
	files    []*os.File
}

// New returns an empty store, which lives in memory until it is saved.
func New() *Store { return &Store{base: &table{}, head: &table{}, changes: map[string]string{}} }

// Close releases the files.
func (s *Store) Close() {
	for _, file := range s.files {
		_ = file.Close() // it was only read
	}
	s.files = nil
}

// Err returns [ErrDamaged] if some read has missed data. No answer since the
// store was opened can be trusted then.
func (s *Store) Err() error { return cmp.Or(s.base.err, s.head.err) }

// Get returns the value of key, or "".
func (s *Store) Get(key string) string {
	if value, ok := s.changes[key]; ok {
		return value
	}
	for _, t := range []*table{s.head, s.base} {
		if value, ok := t.get(key); ok {
			return value
		}
	}
	return ""
}

// Set gives key a value, or removes it if that is empty.
func (s *Store) Set(key, value string) {
	building := s.baseName == "" && s.head.empty()
	if building && value != "" || value != s.Get(key) {
		s.changes[key] = value
	}
}

// SetAll sets n sorted pairs with new keys that all begin with prefix. Where they
// are many and the store is being built, they take far less memory than by [Store.Set].
func (s *Store) SetAll(prefix string, n int, pairs iter.Seq2[string, string]) {
	if n > maxChanges && s.base.empty() && s.head.empty() {
		s.base = tableInMemory(pairs)
		s.base.prefix = prefix
		return
	}
	for key, value := range pairs {
		s.Set(key, value)
	}
}

// Scan yields in order the keys that begin with prefix, less that prefix, and
// their values. Changes made meanwhile may be missed.
func (s *Store) Scan(prefix string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) { s.scan(prefix, s.base.from(prefix))(yield) }
}

// scan lays the changes over base, which yields the base's pairs from prefix on.
func (s *Store) scan(prefix string, base iter.Seq2[string, string]) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for key, value := range overlay(within(base, prefix), s.changed(prefix)) {
			if value != "" && !yield(key[len(prefix):], value) {
				return
			}
		}
	}
}

// changed returns the pairs with this prefix that lie over the base.
func (s *Store) changed(prefix string) []pair {
	var latest, all []pair
	for key, value := range s.changes {
		if strings.HasPrefix(key, prefix) {
			latest = append(latest, pair{key, value})
		}
	}
	if slices.SortFunc(latest, func(a, b pair) int { return strings.Compare(a.key, b.key) }); s.head.empty() {
		return latest
	}
	for key, value := range overlay(within(s.head.from(prefix), prefix), latest) {
		if key != baseKey {
			all = append(all, pair{key, value})
		}
	}
	return all
}

func within(pairs iter.Seq2[string, string], prefix string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for key, value := range pairs {
			if !strings.HasPrefix(key, prefix) || !yield(key, value) {
				return
			}
		}
	}
}

// overlay merges two sorted sequences. Where both have a key, upper wins.
func overlay(lower iter.Seq2[string, string], upper []pair) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for key, value := range lower {
			for ; len(upper) > 0 && upper[0].key <= key; upper = upper[1:] {
				if upper[0].key == key {
					value = upper[0].value
				} else if !yield(upper[0].key, upper[0].value) {
					return
				}
			}
			if !yield(key, value) {
				return
			}
		}
		each(upper)(yield)
	}
}
