package index

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/history"
	"github.com/gitwhy/git-why/internal/peers"
	"github.com/gitwhy/git-why/trailer"
)

// walked is a commit with the records of its message.
type walked struct {
	history.Commit
	own     trailer.Parsed
	foreign []decision.Record
}

func parse(c history.Commit) walked {
	return walked{Commit: c, own: trailer.ParseMessage(c.Message), foreign: peers.FromMessage(c.Message)}
}

// node is the little that is kept of each added commit, in order to order them.
type node struct {
	key, order uint64
	parents    []uint64
	done       bool
}

func numericKey(commit string) uint64 {
	key, _ := strconv.ParseUint(commitKey(commit), 16, 64) // git gave the id
	return key
}

// walk reads the commits that are reachable from only one of from and the new head.
func (u *update) walk(ctx context.Context, from string) error {
	const task = "Indexing commits"
	defer u.progress(task, -1)
	revision := u.state.head
	if !u.fresh {
		revision = from + "..." + revision
	}
	var nodes []node
	var reverts []history.Commit
	seen, sawFrom := 0, u.fresh
	for c, err := range u.reader.Walk(ctx, nil, revision) {
		if err != nil {
			return err
		}
		if seen++; seen > hurriedLimit && u.options.Hurried {
			return ErrUnbuilt
		} else if seen%2048 == 0 {
			u.progress(task, seen)
		}
		sawFrom = sawFrom || c.ID == from || slices.Contains(c.Parents, from)
		if !u.fresh && u.order(c.ID) != 0 {
			u.remove(c)
			continue
		}
		nodes = append(nodes, u.add(c, len(nodes)))
		if _, ok := c.Revert(); ok {
			reverts = append(reverts, c)
		}
	}
	if !sawFrom || !u.setOrders(nodes) || u.order(u.state.head) == 0 {
		return u.diverged()
	}
	return u.addReverts(ctx, reverts)
}

func (u *update) diverged() error {
	if u.fresh {
		return fmt.Errorf("cannot read the whole history of %s: run \"git fsck\"", history.Short(u.state.head))
	}
	return errDiverged
}

func (u *update) add(c history.Commit, position int) node {
	w := parse(c)
	if len(w.own.Records)+len(w.own.Problems)+len(w.foreign) > 0 || u.dirty[c.ID] || u.hasRecords(c.ID) {
		u.dirty[c.ID], u.walked[c.ID] = true, w
	}
	if !u.fresh {
		u.added = append(u.added, c.ID)
	}
	if !c.IsMerge() && (!u.fresh || position < recentCommits) {
		u.db.Set(unscannedKey(c), c.ID)
	}
	n := node{key: numericKey(c.ID), order: uint64(max(c.Committed.Unix(), 1)) << orderShift}
	for _, parent := range c.Parents {
		n.parents = append(n.parents, numericKey(parent))
	}
	return n
}

// hasRecords is also true of an unreachable commit that has a note of any kind.
func (u *update) hasRecords(commit string) bool {
	return !u.fresh && u.db.Get(keyCopies+commitKey(commit)) != ""
}

func (u *update) remove(c history.Commit) {
	key := commitKey(c.ID)
	if u.hasRecords(c.ID) {
		u.dirty[c.ID] = true
	}
	u.removeRevert(c)
	for _, gone := range []string{keyOrder + key, unscannedKey(c), subjectKey(c.Subject()) + key} {
		u.db.Set(gone, "")
	}
}

// setOrders orders each commit by its time, but after its parents whatever
// their clocks said. It reports false if a parent is unknown.
func (u *update) setOrders(nodes []node) bool {
	at := make(map[uint64]int32, len(nodes))
	stack := make([]int32, len(nodes))
	for i, n := range nodes {
		at[n.key], stack[i] = int32(i), int32(i)
	}
	for len(stack) > 0 {
		n, waiting := &nodes[stack[len(stack)-1]], len(stack)
		for _, parent := range n.parents {
			switch i, added := at[parent]; {
			case added && !nodes[i].done:
				stack = append(stack, i)
			case added:
				n.order = max(n.order, nodes[i].order+1)
			case u.order(hexKey(parent)) == 0:
				return false
			default:
				n.order = max(n.order, u.order(hexKey(parent))+1)
			}
		}
		if len(stack) == waiting {
			n.done, stack = true, stack[:waiting-1]
			u.db.Set(keyOrder+hexKey(n.key), encodeNumber(n.order))
		}
	}
	return true
}

func hexKey(key uint64) string {
	digits := strconv.FormatUint(key, 16)
	return "0000000000000000"[len(digits):] + digits
}
