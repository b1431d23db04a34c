package snapshot

import (
	"slices"

	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/record/index"
)

// pending finds the pending decisions that claim the lines, and those that
// wait for whatever the next commit changes in the file.
func (c *coverer) pending(about Subject) {
	for _, it := range c.Queued {
		e := c.Index.Entry(it.Record.ID)
		if e.IsEvent() {
			continue
		}
		k := index.Copy{Record: it.Record}
		waits := it.Waiting() && it.OnBranch(c.Refs) && anchor.Names(it.Record.Anchors, about.Path) && !it.HasClaim(about.Path)
		broad := !slices.Contains(it.Record.Paths(), about.Path)
		for i, line := range c.lines {
			if waits && line.uncommitted() {
				c.add(i, 0, e, k, anchor.Place{Broad: broad}, anchor.Exact)
			}
		}
		for _, claim := range it.Claims {
			if claim.Path == about.Path || c.wasCalled(claim.Path) {
				c.claimed(e, k, claim.Follow(about.Text), claim.Named)
			}
		}
	}
}

func (c *coverer) claimed(e *index.Entry, k index.Copy, links map[int]compare.Link, named bool) {
	for i, line := range c.lines {
		switch link, ok := links[line.Number]; {
		case ok && !link.Edited:
			c.add(i, 0, e, k, anchor.Place{Ranged: true}, anchor.Exact)
		case ok && (named || line.uncommitted()):
			c.add(i, 0, e, k, anchor.Place{Ranged: true}, anchor.Altered)
		}
	}
}

// wasCalled reports whether the file had this name before an uncommitted rename.
func (c *coverer) wasCalled(path string) bool {
	steps := c.lines[0].Steps
	return len(steps) > 1 && steps[0].Commit == "" && steps[1].Path == path
}

func (l CoveredLine) uncommitted() bool {
	return len(l.Steps) > 0 && l.Steps[0].Commit == "" && (l.Steps[0].Change == trace.Added || l.Steps[0].Change == trace.Edited)
}
