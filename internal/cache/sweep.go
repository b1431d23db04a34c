package cache

import (
	"iter"
	"slices"
	"unsafe"
)

// readAhead is how much of a table a sweep reads at once.
const readAhead = 64 << 10

// Sweep is like [Store.Scan] for a long range that is read once. It reuses its
// memory, so a key or a value, or any part of one, is valid only until the next.
func (s *Store) Sweep(prefix string) iter.Seq2[string, string] {
	sweeper := sweeper{table: s.base}
	return s.scan(prefix, s.base.through(sweeper.leaf, prefix))
}

// sweeper reads the leaves of a table, which lie one after the other.
type sweeper struct {
	table *table
	// window holds the file's bytes from start on.
	window []byte
	start  uint64
	pairs  []pair
}

// leaf is like [table.block], but its pairs are valid only until the next call.
func (s *sweeper) leaf(at string) []pair {
	data := s.read(at)
	if s.pairs = appendPairs(s.pairs[:0], data, unsafe.String(unsafe.SliceData(data), len(data))); len(s.pairs) == 0 {
		s.table.err = ErrDamaged
	}
	return s.pairs
}

func (s *sweeper) read(at string) []byte {
	offset, size := parseExtent(at)
	if offset < s.start || offset+uint64(size) > s.start+uint64(len(s.window)) {
		s.window = slices.Grow(s.window[:0], max(size, readAhead))
		n, _ := s.table.file.ReadAt(s.window[:cap(s.window)], int64(offset)) // only reading too little matters
		if s.window, s.start = s.window[:n], offset; n < size {
			return nil
		}
	}
	return verified(offset, s.window[offset-s.start:][:size])
}
