package cache

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/disk"
)

// createTable writes a new file, and opens it.
func createTable(dir, name string, pairs iter.Seq2[string, string]) (t *table, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	file, err := os.Create(filepath.Join(dir, name))
	if err != nil {
		return nil, err
	}
	if err = errors.Join(writeTable(file, pairs), file.Close()); err == nil {
		t, err = openTable(file.Name())
	}
	if err != nil {
		_ = disk.Remove(file.Name()) // else pruned later
	}
	return t, err
}

func encodeTable(pairs iter.Seq2[string, string]) []byte {
	var data bytes.Buffer
	_ = writeTable(&data, pairs) // a buffer takes everything
	return data.Bytes()
}

func tableInMemory(pairs iter.Seq2[string, string]) *table {
	data := encodeTable(pairs)
	t := &table{file: bytes.NewReader(data), size: int64(len(data))}
	t.err = t.readFooter()
	return t
}

// tableWriter holds only one unfinished block of each height.
type tableWriter struct {
	out    *bufio.Writer
	offset uint64
	blocks []*openBlock
}

type openBlock struct {
	data     []byte
	firstKey string
	count    int
}

func writeTable(out io.Writer, pairs iter.Seq2[string, string]) error {
	w := tableWriter{out: bufio.NewWriterSize(out, 64<<10)}
	for key, value := range pairs {
		w.add(0, key, value)
	}
	height, root := w.finish()
	w.write(appendPair(nil, string([]byte{byte(height)}), root))
	return w.out.Flush()
}

func (w *tableWriter) add(height int, key, value string) {
	if height == len(w.blocks) {
		w.blocks = append(w.blocks, &openBlock{})
	}
	b := w.blocks[height]
	if len(b.data) >= blockSize && b.count > 1 {
		w.flush(height)
	}
	if b.count == 0 {
		b.firstKey = strings.Clone(key)
	}
	b.count++
	b.data = appendPair(b.data, key, value)
}

func (w *tableWriter) flush(height int) {
	b := w.blocks[height]
	w.add(height+1, b.firstKey, w.write(b.data))
	*b = openBlock{data: b.data[:0]}
}

// finish writes the unfinished blocks, of which the highest is the root.
func (w *tableWriter) finish() (height int, root string) {
	if len(w.blocks) == 0 {
		return 0, extent(0, 0)
	}
	for ; height < len(w.blocks)-1; height++ {
		w.flush(height)
	}
	return height, w.write(w.blocks[height].data)
}

// write returns the extent of the block that it makes of data.
func (w *tableWriter) write(data []byte) string {
	block := seal(w.offset, data)
	_, _ = w.out.Write(block) // Flush reports the error
	at := extent(w.offset, len(block))
	w.offset += uint64(len(block))
	return at
}
