package history

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Branches is a part of the history, in which one can walk towards the tips.
type Branches struct {
	// Commits has children before their parents.
	Commits []Commit
	// next holds, for each of the newest tips above a commit, the child that leads there.
	next map[string][]step
}

type step struct {
	tip, child string
	distance   int
}

// MostOnBranches is as many commits as are worth reading of the branches.
const MostOnBranches = 20_000

// Branches reads the newest of the commits that these revisions select.
func (r *Reader) Branches(ctx context.Context, mostCommits int, revisions ...string) (Branches, error) {
	commits, err := r.List(ctx, []string{"--date-order", "--max-count=" + strconv.Itoa(mostCommits)}, revisions...)
	b := Branches{Commits: commits, next: map[string][]step{}}
	parents := map[string]bool{}
	for _, c := range commits {
		steps := b.next[c.ID]
		if !parents[c.ID] {
			steps = []step{{tip: c.ID}}
		}
		for _, parent := range c.Parents {
			parents[parent] = true
			b.link(parent, c.ID, steps)
		}
	}
	return b, err
}

// link lets parent lead to the tips of its child, as far as a branch under review is long.
func (b Branches) link(parent, child string, steps []step) {
	const mostTips, farthest = 3, 100
	for _, s := range steps {
		if len(b.next[parent]) < mostTips && s.distance < farthest && !slices.Contains(b.Tips(parent), s.tip) {
			b.next[parent] = append(b.next[parent], step{s.tip, child, s.distance + 1})
		}
	}
}

// Tips returns the few newest commits near commit that descend from it and have no child.
func (b Branches) Tips(commit string) []string {
	return lists.Map(b.next[commit], func(s step) string { return s.tip })
}

// Path returns the commits that lead from commit to one of its tips, less commit itself.
func (b Branches) Path(commit, tip string) []string {
	var path []string
	for {
		i := slices.IndexFunc(b.next[commit], func(s step) bool { return s.tip == tip })
		if i < 0 {
			return path
		}
		commit = b.next[commit][i].child
		path = append(path, commit)
	}
}

// Forks returns the commits outside from which these ones descend directly. It
// returns none if one of them shares no history with the outside.
func (b Branches) Forks(commits []string) []string {
	open := map[string]bool{}
	for _, id := range commits {
		open[id] = true
	}
	for _, c := range b.Commits {
		if !open[c.ID] {
			continue
		}
		if len(c.Parents) == 0 {
			return nil
		}
		delete(open, c.ID)
		for _, parent := range c.Parents {
			open[parent] = true
		}
	}
	return slices.Sorted(maps.Keys(open))
}
