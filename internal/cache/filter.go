package cache

import "hash/maphash"

// keyFilter is a Bloom filter that rules out most keys which a table lacks. A
// key's bits are all in one word. A nil filter rules out nothing.
type keyFilter []uint64

var filterSeed = maphash.MakeSeed()

func newKeyFilter(keys int) keyFilter { return make(keyFilter, keys/5+1) }

func (f keyFilter) bits(key string) (word *uint64, mask uint64) {
	h := maphash.String(filterSeed, key)
	return &f[(h>>32)*uint64(len(f))>>32], 1<<(h&63) | 1<<(h>>6&63) | 1<<(h>>12&63) | 1<<(h>>18&63)
}

func (f keyFilter) add(key string) {
	word, mask := f.bits(key)
	*word |= mask
}

func (f keyFilter) lacks(key string) bool {
	if f == nil {
		return false
	}
	word, mask := f.bits(key)
	return *word&mask != mask
}
