package cache

import (
	"io"
	"os"
	"slices"
)

// A table is a file of sorted pairs that is read a block at a time. The blocks
// form a tree: above the leaves, a pair gives the first key of a block and its
// extent. A last block of fixed size gives the tree's height and its root.
const (
	blockSize  = 2048
	footerSize = 1 + 1 + 1 + extentSize + checksumSize
	maxCached  = 256 // blocks of one height
)

// table reads a table. Its zero value is empty.
type table struct {
	file io.ReaderAt
	size int64
	path string
	// temporary is set if the file is to be removed once it is closed.
	temporary bool

	root   string
	height int
	keys   keyFilter
	// cached holds blocks by height and extent.
	cached []map[string][]pair
	err    error
	// buffer and decoded are the scratch space of read.
	buffer  []byte
	decoded []pair
}

func openTable(path string) (*table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	t := &table{file: file, path: path}
	if t.size, err = file.Seek(0, io.SeekEnd); err == nil {
		err = t.readFooter()
	}
	if err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *table) readFooter() error {
	footer := t.read(extent(uint64(max(t.size-footerSize, 0)), footerSize))
	if len(footer) != 1 || len(footer[0].key) != 1 || len(footer[0].value) != extentSize {
		return ErrDamaged
	}
	t.height = int(footer[0].key[0])
	t.cached = make([]map[string][]pair, t.height+1)
	if footer[0].value != extent(0, 0) {
		t.root = footer[0].value
	}
	return nil
}

func (t *table) close() {
	if file, ok := t.file.(io.Closer); ok {
		_ = file.Close() // it was only read
	}
	if t.temporary {
		_ = os.Remove(t.path) // else pruned later
	}
}

func (t *table) empty() bool { return t.root == "" }

// block returns the pairs of the block at an extent. A damaged one is empty, and sets err.
func (t *table) block(height int, at string) []pair {
	if pairs, ok := t.cached[height][at]; ok {
		return pairs
	}
	pairs := t.read(at)
	if len(pairs) == 0 {
		t.err = ErrDamaged
	}
	if t.cached[height] == nil || len(t.cached[height]) == maxCached {
		t.cached[height] = map[string][]pair{}
	}
	t.cached[height][at] = pairs
	return pairs
}

func (t *table) read(at string) []pair {
	offset, size := parseExtent(at)
	t.buffer = slices.Grow(t.buffer[:0], size)[:size]
	if _, err := t.file.ReadAt(t.buffer, int64(offset)); err != nil {
		return nil
	}
	t.decoded = decodePairs(t.decoded[:0], string(verified(offset, t.buffer)))
	return slices.Clone(t.decoded)
}

// get reports whether the table has key, if only with an empty value.
func (t *table) get(key string) (value string, ok bool) {
	if t.empty() || t.keys.lacks(key) {
		return "", false
	}
	value = t.root
	for height := t.height; height >= 0; height-- {
		pairs := skipTo(t.block(height, value), height, key)
		if len(pairs) == 0 {
			return "", false
		}
		value = pairs[0].value
		ok = pairs[0].key == key
	}
	return value, ok
}

// skipTo drops the pairs of a block that lead only to keys below start.
func skipTo(pairs []pair, height int, start string) []pair {
	i := search(pairs, start)
	if height > 0 && i > 0 && (i == len(pairs) || pairs[i].key > start) {
		i--
	}
	return pairs[i:]
}
