package source

// The functions of this file are the algorithm "w1" of docs/format.md. Their
// results are stored in commits, and must never change.

const (
	alphabet  = "0123456789abcdefghjkmnpqrstvwxyz"
	fnvOffset = 14695981039346656037
	fnvPrime  = 1099511628211
)

// Key returns the hash of line without its white space, and 0 for a blank line.
// Indentation and line ends thus never change it.
func Key(line string) uint64 {
	h, blank := uint64(fnvOffset), true
	for i := range len(line) {
		if !isSpace(line[i]) {
			h, blank = (h^uint64(line[i]))*fnvPrime, false
		}
	}
	if blank {
		return 0
	}
	// FNV alone leaves the top bits almost untouched by the last byte.
	h = (h ^ h>>32) * 0x9e3779b97f4a7c15
	return h ^ h>>32
}

// Keys returns the [Key] of each line.
func Keys(lines []string) []uint64 {
	keys := make([]uint64, len(lines))
	for i, line := range lines {
		keys[i] = Key(line)
	}
	return keys
}

// Print returns the fingerprint of the line with this key.
func Print(key uint64) string { return encode(key, 5) }

// Hash returns the fingerprint of a run of lines, given their keys.
func Hash(keys []uint64) string { return encode(fold(keys), 6) }

// Tally returns the fingerprint of a set of lines, whatever their order.
func Tally(keys []uint64) string {
	var sum uint64
	for _, key := range keys {
		sum += key
	}
	return encode(sum, 6)
}

// Find returns each index at which a run of n keys with this [Hash] begins.
func Find(keys []uint64, n int, hash string) []int {
	if n < 1 || n > len(keys) {
		return nil
	}
	weight := uint64(1) // of the first key of a run
	for range n - 1 {
		weight *= fnvPrime
	}
	var starts []int
	h := fold(keys[:n-1])
	for start, key := range keys[n-1:] {
		if h = h*fnvPrime + key; encode(h, 6) == hash {
			starts = append(starts, start)
		}
		h -= keys[start] * weight
	}
	return starts
}

func fold(keys []uint64) uint64 {
	var h uint64
	for _, key := range keys {
		h = h*fnvPrime + key
	}
	return h
}

func encode(bits uint64, length int) string {
	var text [6]byte
	for i := range length {
		text[i] = alphabet[bits>>59]
		bits <<= 5
	}
	return string(text[:length])
}
