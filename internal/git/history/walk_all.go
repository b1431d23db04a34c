package history

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strconv"
)

// perProcess is how many commits one process of [Reader.WalkAll] lists. Git keeps
// over a hundred bytes of each until it ends. Tests make it smaller.
var perProcess = 200_000

// WalkAll yields each commit that head reaches once, in bounded memory. The
// caller keeps track of them: seen reports whether a commit has been yielded.
func (r *Reader) WalkAll(ctx context.Context, head string, seen func(id string) bool) iter.Seq2[Commit, error] {
	return func(yield func(Commit, error) bool) {
		options := []string{"--max-count=" + strconv.Itoa(perProcess)}
		next := map[string]bool{head: true}
		for listed := perProcess; listed == perProcess && len(next) > 0; {
			listed = 0
			for c, err := range r.Walk(ctx, options, slices.Sorted(maps.Keys(next))...) {
				listed++
				if err == nil && !next[c.ID] {
					continue // a wrong clock had it listed by an earlier process
				}
				if !yield(c, err) || err != nil {
					return
				}
				delete(next, c.ID)
				for _, parent := range c.Parents {
					if !seen(parent) {
						next[parent] = true
					}
				}
			}
		}
	}
}
