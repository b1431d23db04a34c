package locate

import (
	"encoding/hex"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
)

// A step is a commit with what it changes against each of its parents.
type step struct {
	history.Stored
	order   uint64
	changes [][]history.Change
}

// read gets all that some commits need in a few round trips.
func (a *advance) read(stops []stop) ([]step, error) {
	ids := make([]string, len(stops))
	for i, s := range stops {
		ids[i] = hex.EncodeToString([]byte(s.id))
	}
	commits, trees, err := a.readCommits(ids)
	if err != nil {
		return nil, err
	}
	var pairs []history.Pair
	for _, c := range commits {
		for _, parent := range c.Parents {
			pairs = append(pairs, history.Pair{Old: trees[parent], New: c.Tree})
		}
	}
	changes, err := a.git.Diff(pairs...)
	if err != nil {
		return nil, err
	}
	steps := make([]step, len(commits))
	var marked []history.Change
	for i, c := range commits {
		steps[i] = step{c, stops[i].order, changes[:len(c.Parents)]}
		changes = changes[len(c.Parents):]
		for _, change := range steps[i].changes[0] {
			if len(c.Parents) == 1 && a.isMarked(change.Path) {
				marked = append(marked, change)
			}
		}
	}
	const mostLoaded = 128
	return steps, a.git.Files.Load(marked[:min(len(marked), mostLoaded)])
}

// readCommits also returns the trees of their parents. A commit with no parent
// that is reachable gets "" for one.
func (a *advance) readCommits(ids []string) ([]history.Stored, map[string]string, error) {
	commits, err := a.git.AllStored(ids)
	if err != nil {
		return nil, nil, err
	}
	trees, unread := map[string]string{}, map[string]bool{}
	for i := range commits {
		c := &commits[i]
		trees[c.ID] = c.Tree
		c.Parents = slices.DeleteFunc(c.Parents, func(parent string) bool { return trees[parent] == "" && a.record.Order(parent) == 0 })
		for _, parent := range c.Parents {
			if trees[parent] == "" {
				unread[parent] = true
			}
		}
		if len(c.Parents) == 0 {
			c.Parents = []string{""}
		}
	}
	parents, err := a.git.AllStored(slices.Collect(maps.Keys(unread)))
	for _, parent := range parents {
		trees[parent.ID] = parent.Tree
	}
	return commits, trees, err
}
