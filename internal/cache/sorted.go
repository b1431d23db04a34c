package cache

import (
	"slices"
	"sort"
)

const (
	maxChunk = 128 // pairs
	// pairCost is about what a pair takes in memory beyond its bytes.
	pairCost = 64
)

// sortedMap is a sorted list of pairs, cut into chunks so that an insertion moves few.
type sortedMap struct {
	chunks       [][]pair // none is empty
	count, bytes int
}

// search returns the index of the first pair whose key is not below key.
func search(pairs []pair, key string) int {
	return sort.Search(len(pairs), func(i int) bool { return pairs[i].key >= key })
}

// find returns where key is, or else where it belongs.
func (m *sortedMap) find(key string) (chunk, at int, found bool) {
	if m.count == 0 {
		return 0, 0, false
	}
	chunk = sort.Search(len(m.chunks)-1, func(i int) bool { return m.chunks[i+1][0].key > key })
	pairs := m.chunks[chunk]
	at = search(pairs, key)
	return chunk, at, at < len(pairs) && pairs[at].key == key
}

func (m *sortedMap) get(key string) (value string, ok bool) {
	if chunk, at, found := m.find(key); found {
		return m.chunks[chunk][at].value, true
	}
	return "", false
}

func (m *sortedMap) set(key, value string) {
	chunk, at, found := m.find(key)
	if found {
		p := &m.chunks[chunk][at]
		m.bytes += len(value) - len(p.value)
		p.value = value
		return
	}
	if m.count == 0 {
		m.chunks = [][]pair{nil}
	}
	m.count++
	m.bytes += len(key) + len(value) + pairCost
	pairs := slices.Insert(m.chunks[chunk], at, pair{key, value})
	m.chunks[chunk] = pairs
	if len(pairs) == maxChunk {
		upper := append(make([]pair, 0, maxChunk), pairs[maxChunk/2:]...)
		m.chunks = slices.Replace(m.chunks, chunk, chunk+1, pairs[:maxChunk/2], upper)
	}
}

// from begins with the first key not below start. The map may change meanwhile.
func (m *sortedMap) from(start string) cursor { return &mapCursor{pairs: m, key: start, count: -1} }

type mapCursor struct {
	pairs *sortedMap
	// key is the last one given if begun is set, and else the start.
	key   string
	begun bool
	// The next pair is at this place while the map has count pairs.
	chunk, at, count int
}

func (c *mapCursor) next() (pair, bool) {
	if c.count != c.pairs.count {
		c.seek()
	}
	chunks := c.pairs.chunks
	if c.chunk < len(chunks) && c.at == len(chunks[c.chunk]) {
		c.chunk++
		c.at = 0
	}
	if c.chunk == len(chunks) {
		return pair{}, false
	}
	p := chunks[c.chunk][c.at]
	c.at++
	c.key = p.key
	c.begun = true
	return p, true
}

func (c *mapCursor) seek() {
	c.chunk, c.at, _ = c.pairs.find(c.key)
	c.count = c.pairs.count
	if c.begun {
		c.at++
	}
}
