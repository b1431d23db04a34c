package store

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"iter"
	"sort"
)

// A table is a file of sorted pairs that is read a block at a time:
//
//	block...   pairs as length-prefixed strings, then a checksum
//	offset...  where each block starts, and where the last one ends
//	footer     the number of blocks, and a checksum
//
// A block's checksum covers its number, so a wrong offset is noticed too.
const (
	blockSize  = 4096
	footerSize = 12
	maxCached  = 1024 // blocks
)

// ErrDamaged is reported by [Store.Err] once a checksum has failed.
var ErrDamaged = errors.New("the cache is damaged")

type pair struct{ key, value string }

type table struct {
	file    io.ReaderAt
	blocks  int
	offsets int64
	cached  map[int][]pair
	err     error
}

func checksum(number int, data []byte) uint32 {
	return crc32.Update(uint32(number)+1, crc32.IEEETable, data)
}

func writeTable(w io.Writer, pairs iter.Seq2[string, string]) error {
	out := bufio.NewWriterSize(w, 64<<10)
	var block, offsets []byte
	var at uint64
	flush := func() {
		block = binary.BigEndian.AppendUint32(block, checksum(len(offsets)/8, block))
		offsets = binary.BigEndian.AppendUint64(offsets, at)
		_, _ = out.Write(block) // Flush reports the error
		at, block = at+uint64(len(block)), block[:0]
	}
	for key, value := range pairs {
		block = append(binary.AppendUvarint(block, uint64(len(key))), key...)
		if block = append(binary.AppendUvarint(block, uint64(len(value))), value...); len(block) >= blockSize {
			flush()
		}
	}
	if len(block) > 0 {
		flush()
	}
	count := binary.BigEndian.AppendUint64(nil, uint64(len(offsets)/8))
	_, _ = out.Write(binary.BigEndian.AppendUint64(offsets, at))
	_, _ = out.Write(binary.BigEndian.AppendUint32(count, checksum(int(at), count)))
	return out.Flush()
}

func openTable(file io.ReaderAt, size int64) (*table, error) {
	var tail [8 + footerSize]byte
	if _, err := file.ReadAt(tail[:], size-int64(len(tail))); err != nil {
		return nil, ErrDamaged
	}
	end, blocks := binary.BigEndian.Uint64(tail[:]), binary.BigEndian.Uint64(tail[8:])
	if binary.BigEndian.Uint32(tail[16:]) != checksum(int(end), tail[8:16]) || end+blocks*8+uint64(len(tail)) != uint64(size) {
		return nil, ErrDamaged
	}
	return &table{file: file, blocks: int(blocks), offsets: int64(end), cached: map[int][]pair{}}, nil
}

// block returns the pairs of a block. A damaged one is empty, and sets err.
func (t *table) block(number int) []pair {
	pairs, ok := t.cached[number]
	if !ok {
		if pairs = t.read(number); len(pairs) == 0 {
			t.err = ErrDamaged
		}
		if len(t.cached) >= maxCached {
			clear(t.cached)
		}
		t.cached[number] = pairs
	}
	return pairs
}

func (t *table) read(number int) []pair {
	var span [16]byte
	if _, err := t.file.ReadAt(span[:], t.offsets+int64(number)*8); err != nil {
		return nil
	}
	from, to := binary.BigEndian.Uint64(span[:]), binary.BigEndian.Uint64(span[8:])
	if to > uint64(t.offsets) || from > to || to-from < 4 {
		return nil
	}
	data := make([]byte, to-from)
	if _, err := t.file.ReadAt(data, int64(from)); err != nil {
		return nil
	}
	data, sum := data[:len(data)-4], data[len(data)-4:]
	if binary.BigEndian.Uint32(sum) != checksum(number, data) {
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
	pairs := make([]pair, 0, 16)
	for at < len(data) {
		pairs = append(pairs, pair{key: next(), value: next()})
	}
	return pairs
}

// from yields the pairs in order, beginning with the first key not below start.
func (t *table) from(start string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		if start > t.last() {
			return
		}
		after := sort.Search(t.blocks, func(i int) bool {
			pairs := t.block(i)
			return len(pairs) == 0 || pairs[0].key > start
		})
		for number := max(after-1, 0); number < t.blocks; number++ {
			pairs := t.block(number)
			for _, p := range pairs[sort.Search(len(pairs), func(i int) bool { return pairs[i].key >= start }):] {
				if !yield(p.key, p.value) {
					return
				}
			}
		}
	}
}

func (t *table) last() string {
	if t.blocks == 0 {
		return ""
	}
	if pairs := t.block(t.blocks - 1); len(pairs) > 0 {
		return pairs[len(pairs)-1].key
	}
	return ""
}
