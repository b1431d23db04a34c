package cache

import (
	"slices"
	"unsafe"
)

// readAhead is how much of a table a sweep reads at once.
const readAhead = 64 << 10

type tableCursor struct {
	table *table
	// rest holds, for each height, what is left of the block that is being read.
	rest    [][]pair
	sweeper *sweeper
}

// from begins with the first key not below start.
func (t *table) from(start string) cursor { return t.seek(start, nil) }

// sweep is like from, but each pair is valid only until the next.
func (t *table) sweep(start string) cursor { return t.seek(start, &sweeper{table: t}) }

func (t *table) seek(start string, s *sweeper) *tableCursor {
	c := &tableCursor{table: t, rest: make([][]pair, t.height+2), sweeper: s}
	if !t.empty() {
		c.rest[t.height+1] = []pair{{value: t.root}}
	}
	for height := t.height; height >= 0 && c.nextBlock(height); height-- {
		c.rest[height] = skipTo(c.rest[height], height, start)
	}
	return c
}

func (c *tableCursor) next() (pair, bool) { return c.take(0) }

func (c *tableCursor) take(height int) (pair, bool) {
	for len(c.rest[height]) == 0 {
		if !c.nextBlock(height) {
			return pair{}, false
		}
	}
	p := c.rest[height][0]
	c.rest[height] = c.rest[height][1:]
	return p, true
}

func (c *tableCursor) nextBlock(height int) bool {
	if height > c.table.height {
		return false
	}
	above, ok := c.take(height + 1)
	switch {
	case !ok:
	case height == 0 && c.sweeper != nil:
		c.rest[height] = c.sweeper.leaf(above.value)
	default:
		c.rest[height] = c.table.block(height, above.value)
	}
	return ok
}

// sweeper reads the leaves of a table, which lie in order.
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
	s.pairs = decodePairs(s.pairs[:0], unsafe.String(unsafe.SliceData(data), len(data)))
	if len(s.pairs) == 0 {
		s.table.err = ErrDamaged
	}
	return s.pairs
}

func (s *sweeper) read(at string) []byte {
	offset, size := parseExtent(at)
	if offset < s.start || offset+uint64(size) > s.start+uint64(len(s.window)) {
		s.window = slices.Grow(s.window[:0], max(size, readAhead))
		n, _ := s.table.file.ReadAt(s.window[:cap(s.window)], int64(offset)) // only reading too little matters
		s.window = s.window[:n]
		s.start = offset
		if n < size {
			return nil
		}
	}
	return verified(offset, s.window[offset-s.start:][:size])
}
