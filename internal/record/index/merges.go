package index

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
)

// MergeOf returns the merge that brought a commit in, by an abbreviated id. Of
// merges within merges it is the innermost. It is empty for a commit on HEAD's
// line of first parents.
func (ix *Index) MergeOf(commit string) string {
	value := ix.db.Get(keyOrder + commitKey(commit))
	if len(value) <= numberSize {
		return ""
	}
	return hexKey(decodeNumber(value[numberSize:]))
}

// Merged reports whether merge is the one that brought commit in.
func (ix *Index) Merged(merge, commit string) bool { return ix.MergeOf(commit) == commitKey(merge) }

func hexKey(key uint64) string { return fmt.Sprintf("%016x", key) }

// appendPlace appends what the index holds for a reachable commit.
func appendPlace(to []byte, order, merge uint64) []byte {
	to = binary.BigEndian.AppendUint64(to, order)
	if merge != 0 {
		to = binary.BigEndian.AppendUint64(to, merge)
	}
	return to
}

// findMerges gives each node the merge by which a walk from head first reaches
// it, when it takes first parents first. It returns the commit at which head's
// line of first parents leaves the graph, or "" if it ends there.
func (g *graph) findMerges(head string) (base string) {
	type visit struct{ key, merge uint64 }
	seen := make([]bool, len(g.nodes))
	for stack := []visit{{numericKey(head), 0}}; len(stack) > 0; {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		i, inGraph := g.at[v.key]
		if !inGraph && v.merge == 0 {
			base = hexKey(v.key)
		}
		if !inGraph || seen[i] {
			continue
		}
		seen[i] = true
		n := &g.nodes[i]
		n.merge = v.merge
		for at, parent := range slices.Backward(g.parentsOf(n)) {
			if at == 0 {
				stack = append(stack, visit{parent, n.merge})
			} else {
				stack = append(stack, visit{parent, n.key})
			}
		}
	}
	return base
}

// mendMerges is for a head that has left the old one's line of first parents, at
// base or before. Commits that both reach may now come in by other merges.
func (w *walker) mendMerges(ctx context.Context, base string) error {
	addsMerge := slices.ContainsFunc(w.graph.nodes, func(n node) bool { return n.count > 1 })
	if !addsMerge && w.MergeOf(base) == "" {
		return nil
	}
	for base != "" && w.MergeOf(base) != "" {
		c, err := w.reader.Stored(base)
		if err != nil {
			return err
		}
		base = append(c.Parents, "")[0]
	}
	revisions := []string{w.state.head}
	if base != "" {
		revisions = append(revisions, "^"+base)
	}
	since := newGraph()
	for c, err := range w.reader.Walk(ctx, nil, revisions...) {
		if err != nil {
			return err
		}
		if since.add(c); len(since.nodes) > hurriedLimit && w.options.Hurried {
			return ErrUnbuilt
		}
	}
	since.findMerges(w.state.head)
	for _, n := range since.nodes {
		commit := hexKey(n.key)
		w.db.Set(keyOrder+commit, string(appendPlace(nil, w.order(commit), n.merge)))
	}
	return nil
}
