package cache

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"iter"
	"slices"
	"sort"
	"strings"
)

// A table is a file of sorted pairs that is read a block at a time. A block
// holds pairs as length-prefixed strings, and then a checksum that also covers
// its offset. The blocks form a tree: above the leaves, a pair gives the first
// key of a block and its extent. A last block of fixed size names the root.
const (
	blockSize  = 2048
	extentSize = 12
	footerSize = 1 + 1 + 1 + extentSize + 4
	maxCached  = 512 // blocks
)

// ErrDamaged is reported by [Store.Err] once a checksum has failed.
var ErrDamaged = errors.New("the cache is damaged")

type pair struct{ key, value string }

func checksum(offset uint64, data []byte) uint32 {
	return crc32.Update(uint32(offset)+1, crc32.IEEETable, data)
}

func extent(offset uint64, size int) string {
	return string(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint64(nil, offset), uint32(size)))
}

// parseExtent returns an empty extent for anything but an extent.
func parseExtent(at string) (offset uint64, size int) {
	if len(at) != extentSize {
		return 0, 0
	}
	return binary.BigEndian.Uint64([]byte(at[:8])), int(binary.BigEndian.Uint32([]byte(at[8:])))
}

func each(pairs []pair) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, p := range pairs {
			if !yield(p.key, p.value) {
				return
			}
		}
	}
}

// table reads a table. Its zero value is empty.
type table struct {
	file   io.ReaderAt
	root   string
	height byte
	// prefix, if known, begins all of its keys.
	prefix string
	cached map[string][]pair
	err    error
	// buffer and decoded are the scratch space of read.
	buffer  []byte
	decoded []pair
}

func openTable(file io.ReaderAt, size int64) (*table, error) {
	t := &table{file: file, cached: map[string][]pair{}}
	footer := t.read(extent(uint64(max(size-footerSize, 0)), footerSize))
	if len(footer) != 1 || len(footer[0].key) != 1 || len(footer[0].value) != extentSize {
		return nil, ErrDamaged
	}
	if t.height = footer[0].key[0]; footer[0].value != extent(0, 0) {
		t.root = footer[0].value
	}
	return t, nil
}

func (t *table) empty() bool { return t.root == "" }

// block returns the pairs of the block at an extent. A damaged one is empty, and sets err.
func (t *table) block(at string) []pair {
	pairs, ok := t.cached[at]
	if !ok {
		if pairs = t.read(at); len(pairs) == 0 {
			t.err = ErrDamaged
		}
		if len(t.cached) >= maxCached {
			clear(t.cached)
		}
		t.cached[at] = pairs
	}
	return pairs
}

func (t *table) read(at string) []pair {
	offset, size := parseExtent(at)
	t.buffer = slices.Grow(t.buffer[:0], size)[:size]
	if _, err := t.file.ReadAt(t.buffer, int64(offset)); err != nil {
		return nil
	}
	data := verified(offset, t.buffer)
	t.decoded = appendPairs(t.decoded[:0], data, string(data))
	return slices.Clone(t.decoded)
}

// verified returns a block without its checksum, or nil if that does not fit.
func verified(offset uint64, block []byte) []byte {
	end := len(block) - 4
	if end < 0 || binary.BigEndian.Uint32(block[end:]) != checksum(offset, block[:end]) {
		return nil
	}
	return block[:end]
}

// appendPairs decodes data. The strings are parts of text, which has the same bytes.
func appendPairs(pairs []pair, data []byte, text string) []pair {
	at := 0
	next := func() string {
		size, n := binary.Uvarint(data[at:])
		if n <= 0 || size > uint64(len(data)-at-n) {
			at = len(data)
			return ""
		}
		at += n + int(size)
		return text[at-int(size) : at]
	}
	for at < len(data) {
		pairs = append(pairs, pair{key: next(), value: next()})
	}
	return pairs
}

// get reports whether the table has key, if only with an empty value.
func (t *table) get(key string) (value string, ok bool) {
	if !strings.HasPrefix(key, t.prefix) {
		return "", false
	}
	t.from(key)(func(found, v string) bool {
		value, ok = v, found == key
		return false
	})
	return value, ok
}

// from yields the pairs in order, beginning with the first key not below start.
func (t *table) from(start string) iter.Seq2[string, string] { return t.through(t.block, start) }

// through is like from, and reads the leaves with leaf.
func (t *table) through(leaf func(at string) []pair, start string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		if !t.empty() {
			t.walk(leaf, t.root, t.height, start, yield)
		}
	}
}

func (t *table) walk(leaf func(string) []pair, at string, height byte, start string, yield func(string, string) bool) bool {
	read := t.block
	if height == 0 {
		read = leaf
	}
	pairs := read(at)
	i := sort.Search(len(pairs), func(i int) bool { return pairs[i].key >= start })
	if height > 0 && i > 0 && (i == len(pairs) || pairs[i].key > start) {
		i--
	}
	for _, p := range pairs[i:] {
		if height == 0 && !yield(p.key, p.value) || height > 0 && !t.walk(leaf, p.value, height-1, start, yield) {
			return false
		}
	}
	return true
}
