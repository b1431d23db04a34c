package cache

import (
	"iter"
	"slices"
	"strings"
)

// cursor gives pairs in order.
type cursor interface {
	next() (p pair, ok bool)
}

// front is a cursor and the pair that it gave last.
type front struct {
	pair
	cursor cursor
}

// merge yields in order the pairs whose keys begin with prefix. Where several
// cursors have a key, the first wins. None moves on before its pair is used.
func merge(cursors []cursor, prefix string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		fronts := make([]front, 0, len(cursors))
		for _, c := range cursors {
			if f := (front{cursor: c}); f.advance(prefix) {
				fronts = append(fronts, f)
			}
		}
		for len(fronts) > 0 {
			first := lowest(fronts)
			if !yield(fronts[first].key, fronts[first].value) {
				return
			}
			// Backward, so that the winner's key stays valid to the last.
			for i := len(fronts) - 1; i >= first; i-- {
				if fronts[i].key == fronts[first].key && !fronts[i].advance(prefix) {
					fronts = slices.Delete(fronts, i, i+1)
				}
			}
		}
	}
}

func (f *front) advance(prefix string) (ok bool) {
	f.pair, ok = f.cursor.next()
	return ok && strings.HasPrefix(f.key, prefix)
}

func lowest(fronts []front) (at int) {
	for i := 1; i < len(fronts); i++ {
		if fronts[i].key < fronts[at].key {
			at = i
		}
	}
	return at
}
