package cache

import (
	"bufio"
	"encoding/binary"
	"io"
	"iter"
)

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
