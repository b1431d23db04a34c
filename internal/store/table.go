package store

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"iter"
	"slices"
	"sort"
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

type tableWriter struct {
	out    *bufio.Writer
	offset uint64
	block  []byte
}

func writeTable(w io.Writer, pairs iter.Seq2[string, string]) error {
	t := tableWriter{out: bufio.NewWriterSize(w, 32<<10)}
	blocks, height := t.level(pairs), byte(0)
	for ; len(blocks) > 1; height++ {
		blocks = t.level(each(blocks))
	}
	t.level(each([]pair{{string([]byte{height}), append(blocks, pair{value: extent(0, 0)})[0].value}}))
	return t.out.Flush()
}

// level writes pairs as blocks, and returns the pairs of the level above.
func (t *tableWriter) level(pairs iter.Seq2[string, string]) (blocks []pair) {
	first, count := "", 0
	flush := func() {
		t.block = binary.BigEndian.AppendUint32(t.block, checksum(t.offset, t.block))
		_, _ = t.out.Write(t.block) // Flush reports the error
		blocks = append(blocks, pair{first, extent(t.offset, len(t.block))})
		t.offset, t.block, count = t.offset+uint64(len(t.block)), t.block[:0], 0
	}
	for key, value := range pairs {
		if count++; count == 1 {
			first = key
		}
		t.block = append(binary.AppendUvarint(t.block, uint64(len(key))), key...)
		if t.block = append(binary.AppendUvarint(t.block, uint64(len(value))), value...); len(t.block) >= blockSize && count > 1 {
			flush()
		}
	}
	if count > 0 {
		flush()
	}
	return blocks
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
	cached map[string][]pair
	buffer []byte
	err    error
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
	if len(at) != extentSize {
		return nil
	}
	offset, size := binary.BigEndian.Uint64([]byte(at[:8])), int(binary.BigEndian.Uint32([]byte(at[8:])))
	t.buffer = slices.Grow(t.buffer[:0], size)[:size]
	if _, err := t.file.ReadAt(t.buffer, int64(offset)); err != nil || size < 4 {
		return nil
	}
	data, sum := t.buffer[:size-4], t.buffer[size-4:]
	if binary.BigEndian.Uint32(sum) != checksum(offset, data) {
		return nil
	}
	return decodePairs(data)
}

func decodePairs(data []byte) []pair {
	text, at := string(data), 0
	next := func() string {
		size, n := binary.Uvarint(data[at:])
		if n <= 0 || size > uint64(len(data)-at-n) {
			at = len(data)
			return ""
		}
		at += n + int(size)
		return text[at-int(size) : at]
	}
	count := 0
	for ; at < len(data); count++ {
		next()
	}
	pairs := make([]pair, count/2)
	for i := range pairs {
		if i == 0 {
			at = 0
		}
		pairs[i] = pair{key: next(), value: next()}
	}
	return pairs
}

// get reports whether the table has key, if only with an empty value.
func (t *table) get(key string) (value string, ok bool) {
	t.from(key)(func(found, v string) bool {
		value, ok = v, found == key
		return false
	})
	return value, ok
}

// from yields the pairs in order, beginning with the first key not below start.
func (t *table) from(start string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		if !t.empty() {
			t.walk(t.root, t.height, start, yield)
		}
	}
}

func (t *table) walk(at string, height byte, start string, yield func(string, string) bool) bool {
	pairs := t.block(at)
	i := sort.Search(len(pairs), func(i int) bool { return pairs[i].key >= start })
	if height > 0 && i > 0 && (i == len(pairs) || pairs[i].key > start) {
		i--
	}
	for _, p := range pairs[i:] {
		if height == 0 && !yield(p.key, p.value) || height > 0 && !t.walk(p.value, height-1, start, yield) {
			return false
		}
	}
	return true
}
