package cache

import (
	"bytes"
	"io"
	"slices"

	"github.com/gitwhy/git-why/internal/sys/disk"
)

// A table is a file of sorted pairs that is read a block at a time. The blocks
// form a tree: above the leaves, a pair gives the first key of a block and its
// extent. A last block of fixed size gives the tree's height and its root.
const (
	blockSize  = 2048
	footerSize = 1 + 1 + 1 + extentSize + checksumSize
	// How many blocks are kept in memory.
	maxLeaves, maxBranches = 512, 256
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
	// These hold blocks by extent. Most reads pass through the same few branches,
	// which are worth decoding; a leaf is often read for a single pair.
	branches map[string][]pair
	leaves   map[string]string
	err      error
	buffer   []byte
}

func openTable(path string) (*table, error) {
	file, err := disk.Open(path)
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

// readTable is for a small file that is replaced while it is in use. Not every
// file system on Windows allows that to an open file.
func readTable(path string) (*table, error) {
	data, err := disk.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t := &table{file: bytes.NewReader(data), size: int64(len(data))}
	return t, t.readFooter()
}

func (t *table) readFooter() error {
	footer := decodePairs(t.read(extent(uint64(max(t.size-footerSize, 0)), footerSize)))
	if len(footer) != 1 || len(footer[0].key) != 1 || len(footer[0].value) != extentSize {
		return ErrDamaged
	}
	t.height = int(footer[0].key[0])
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
		_ = disk.Remove(t.path) // else pruned later
	}
}

func (t *table) empty() bool { return t.root == "" }

// read returns the block at an extent. A damaged one is empty, and sets err.
func (t *table) read(at string) string {
	offset, size := parseExtent(at)
	t.buffer = slices.Grow(t.buffer[:0], size)[:size]
	n, _ := t.file.ReadAt(t.buffer, int64(offset)) // only reading too little matters
	data := verified(offset, t.buffer[:n])
	if n < size || len(data) == 0 {
		t.err = ErrDamaged
		return ""
	}
	return string(data)
}

func (t *table) branch(at string) []pair {
	return remember(&t.branches, maxBranches, at, func() []pair { return decodePairs(t.read(at)) })
}

func (t *table) leaf(at string) string {
	return remember(&t.leaves, maxLeaves, at, func() string { return t.read(at) })
}

// remember calls read unless blocks has its result. When that is full, it starts anew.
func remember[T any](blocks *map[string]T, limit int, at string, read func() T) T {
	block, ok := (*blocks)[at]
	if ok {
		return block
	}
	if *blocks == nil || len(*blocks) == limit {
		*blocks = map[string]T{}
	}
	block = read()
	(*blocks)[at] = block
	return block
}

// get reports whether the table has key, if only with an empty value.
func (t *table) get(key string) (value string, ok bool) {
	if t.empty() || t.keys.lacks(key) {
		return "", false
	}
	at := t.root
	for range t.height {
		children := childrenFrom(t.branch(at), key)
		if len(children) == 0 {
			return "", false
		}
		at = children[0].value
	}
	rest := pairsFrom(t.leaf(at), key)
	p, _ := cutPair(rest)
	return p.value, rest != "" && p.key == key
}

// childrenFrom drops the pairs of a branch that lead only to keys below start.
func childrenFrom(branch []pair, start string) []pair {
	i := search(branch, start)
	if i > 0 && (i == len(branch) || branch[i].key > start) {
		i--
	}
	return branch[i:]
}

// pairsFrom drops the pairs of a leaf whose keys are below start.
func pairsFrom(leaf, start string) string {
	for leaf != "" {
		p, rest := cutPair(leaf)
		if p.key >= start {
			break
		}
		leaf = rest
	}
	return leaf
}
