package index

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"math/bits"
	"slices"
	"strconv"

	"github.com/gitwhy/git-why/internal/git/history"
)

// graph is the little that is kept of each added commit in order to order them:
// by time, but after their parents whatever the clocks said.
type graph struct {
	nodes   []node
	parents []uint64
	// at finds a node by its key.
	at map[uint64]int32
}

type node struct {
	key, order uint64
	// merge is the key of the merge that brought it in, if any did.
	merge uint64
	// Its parents are graph.parents[first:first+count].
	first int32
	count int16
	done  bool
}

func newGraph() graph { return graph{at: map[uint64]int32{}} }

func (g *graph) parentsOf(n *node) []uint64 { return g.parents[n.first : n.first+int32(n.count)] }

func numericKey(commit string) uint64 {
	key, _ := strconv.ParseUint(commitKey(commit), 16, 64) // git gave the id
	return key
}

// appendOrderKey appends the key under which the index holds the order of a node.
func appendOrderKey(to []byte, key uint64) []byte {
	var digits [8]byte
	binary.BigEndian.PutUint64(digits[:], key)
	return hex.AppendEncode(append(to, keyOrder...), digits[:])
}

func (g *graph) has(commit string) bool {
	_, ok := g.at[numericKey(commit)]
	return ok
}

func (g *graph) add(c history.Commit) {
	key := numericKey(c.ID)
	g.at[key] = int32(len(g.nodes))
	g.nodes = append(g.nodes, node{
		key: key, order: uint64(max(c.Committed.Unix(), 1)) << orderShift,
		first: int32(len(g.parents)), count: int16(len(c.Parents)),
	})
	for _, parent := range c.Parents {
		g.parents = append(g.parents, numericKey(parent))
	}
}

// store puts the order of each commit into ix. It reports false if a parent is
// neither there nor in the graph.
func (g *graph) store(ix *Index) bool {
	var stack []int32
	for start := range slices.Backward(g.nodes) {
		for stack = append(stack, int32(start)); len(stack) > 0; {
			n := &g.nodes[stack[len(stack)-1]]
			n.done = n.done || len(stack) > len(g.nodes) // a graft has made a cycle
			waiting, known := g.placeAfterParents(ix, n)
			switch {
			case !known:
				return false
			case n.done:
				stack = stack[:len(stack)-1]
			default:
				stack = append(stack, waiting)
			}
		}
	}
	g.at, g.parents = nil, nil
	ix.db.SetAll(len(g.nodes), g.orders)
	return true
}

// orders yields the pairs for the index, sorted. As keys are hashes, their first
// bits spread them evenly, and leave little to compare.
func (g *graph) orders(yield func(key, value string) bool) {
	shift := 64 - bits.Len(uint(len(g.nodes)/64))
	buckets := make([][][3]uint64, 1<<(64-shift))
	for _, n := range g.nodes {
		buckets[n.key>>shift] = append(buckets[n.key>>shift], [3]uint64{n.key, n.order, n.merge})
	}
	var buffer []byte
	for _, bucket := range buckets {
		slices.SortFunc(bucket, func(a, b [3]uint64) int { return cmp.Compare(a[0], b[0]) })
		for _, n := range bucket {
			buffer = appendOrderKey(buffer[:0], n[0])
			keyLength := len(buffer)
			buffer = appendPlace(buffer, n[1], n[2])
			pair := string(buffer)
			if !yield(pair[:keyLength], pair[keyLength:]) {
				return
			}
		}
	}
}

// placeAfterParents gives n its order, or else returns the index of a parent
// that must have its own first.
func (g *graph) placeAfterParents(ix *Index, n *node) (waiting int32, known bool) {
	if n.done {
		return 0, true
	}
	for _, parent := range g.parentsOf(n) {
		i, added := g.at[parent]
		var order uint64
		switch {
		case !added:
			order = decodeNumber(ix.db.Get(string(appendOrderKey(nil, parent))))
		case g.nodes[i].done:
			order = g.nodes[i].order
		default:
			return i, true
		}
		if order == 0 {
			return 0, false
		}
		n.order = max(n.order, order+1)
	}
	n.done = true
	return 0, true
}
