package cache

import (
	"slices"
	"unsafe"
)

// readAhead is how much of a table a sweep reads at once.
const readAhead = 64 << 10

type tableCursor struct {
	table    *table
	readLeaf func(at string) string
	// leaf and branches hold what is left of the blocks that are being read.
	// The last of branches has only the root.
	leaf     string
	branches [][]pair
}

// from begins with the first key not below start.
func (t *table) from(start string) cursor { return t.seek(start, t.leaf) }

// sweep is like from, but each pair is valid only until the next.
func (t *table) sweep(start string) cursor { return t.seek(start, (&sweeper{table: t}).leaf) }

func (t *table) seek(start string, readLeaf func(at string) string) *tableCursor {
	c := &tableCursor{table: t, readLeaf: readLeaf, branches: make([][]pair, t.height+1)}
	if t.empty() {
		return c
	}
	c.branches[t.height] = []pair{{value: t.root}}
	for level := t.height - 1; level >= 0; level-- {
		if at, ok := c.nextChild(level + 1); ok {
			c.branches[level] = childrenFrom(t.branch(at), start)
		}
	}
	if at, ok := c.nextChild(0); ok {
		c.leaf = pairsFrom(readLeaf(at), start)
	}
	return c
}

func (c *tableCursor) next() (p pair, ok bool) {
	for c.leaf == "" {
		at, ok := c.nextChild(0)
		if !ok {
			return pair{}, false
		}
		c.leaf = c.readLeaf(at)
	}
	p, c.leaf = cutPair(c.leaf)
	return p, true
}

// nextChild returns the extent of the next block below the branches of a level.
func (c *tableCursor) nextChild(level int) (at string, ok bool) {
	for len(c.branches[level]) == 0 {
		if level == c.table.height {
			return "", false
		}
		if at, ok = c.nextChild(level + 1); !ok {
			return "", false
		}
		c.branches[level] = c.table.branch(at)
	}
	at = c.branches[level][0].value
	c.branches[level] = c.branches[level][1:]
	return at, true
}

// sweeper reads the leaves of a table, which lie in order.
type sweeper struct {
	table *table
	// window holds the file's bytes from start on.
	window []byte
	start  uint64
}

// leaf is like [table.leaf], but its result is valid only until the next call.
func (s *sweeper) leaf(at string) string {
	data := s.read(at)
	if len(data) == 0 {
		s.table.err = ErrDamaged
	}
	return unsafe.String(unsafe.SliceData(data), len(data))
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
