package cache

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// A block holds pairs as length-prefixed strings, and then a checksum that also
// covers its offset in the file. An extent is a block's offset and size.
const (
	checksumSize = 4
	extentSize   = 12
)

// ErrDamaged is reported by [Store.Err] once a checksum has failed.
var ErrDamaged = errors.New("the cache is damaged")

type pair struct{ key, value string }

func checksum(offset uint64, data []byte) uint32 {
	return crc32.Update(uint32(offset)+1, crc32.IEEETable, data)
}

// seal makes a block of encoded pairs.
func seal(offset uint64, data []byte) []byte {
	return binary.BigEndian.AppendUint32(data, checksum(offset, data))
}

// verified returns a block without its checksum, or nil if that does not fit.
func verified(offset uint64, block []byte) []byte {
	end := len(block) - checksumSize
	if end < 0 || binary.BigEndian.Uint32(block[end:]) != checksum(offset, block[:end]) {
		return nil
	}
	return block[:end]
}

func appendText(data []byte, text string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(text))), text...)
}

func appendPair(data []byte, key, value string) []byte {
	return appendText(appendText(data, key), value)
}

// cutPair decodes the first pair in data. Its strings are parts of that.
func cutPair(data string) (p pair, rest string) {
	c := Codec{reading: true, in: data}
	p.key = c.readText()
	p.value = c.readText()
	return p, c.in
}

func decodePairs(data string) (pairs []pair) {
	for data != "" {
		var p pair
		p, data = cutPair(data)
		pairs = append(pairs, p)
	}
	return pairs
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
