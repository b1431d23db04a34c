package why

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/anchor"
	"github.com/gitwhy/git-why/internal/index"
	"github.com/gitwhy/git-why/internal/lineage"
	"github.com/gitwhy/git-why/internal/source"
)

// position names a line by the commit that last changed it.
type position struct {
	commit, path string
	line         int
}

// onOlderLines finds the decisions about lines that their own commits did not
// write. Such a line is one of ours if its last change is a step of our trail.
func (c *coverer) onOlderLines(ctx context.Context, path string) error {
	steps, texts, paths := map[position][][2]int{}, map[uint64]bool{}, []string{path}
	for i, line := range c.lines {
		for at, step := range line.Steps {
			for n := step.Line; n <= max(step.Line, step.End); n++ {
				steps[position{step.Commit, step.Path, n}] = append(steps[position{step.Commit, step.Path, n}], [2]int{i, at})
			}
			// The key 0 stands for "any", where a step does not tell its text line by line.
			texts[source.Key(step.Text)], texts[0], paths = true, texts[0] || step.End > step.Line || len(step.Text) > 200, addOnce(paths, step.Path)
		}
	}
	for _, ref := range c.about(paths) {
		if !ref.Older {
			continue
		}
		e := c.ix.Entry(ref.ID)
		for _, k := range e.Copies {
			for _, name := range olderPaths(k) {
				if !slices.Contains(paths, name) && !slices.Contains(paths, c.ix.Current(k, name)) {
					continue
				}
				if err := c.onOlderLinesOf(ctx, e, k, name, steps, texts); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func olderPaths(k index.Copy) []string {
	if !k.MayNameOlder() {
		return nil
	}
	if k.Has(index.OnMerge) {
		return k.Paths()
	}
	files := slices.DeleteFunc(slices.Clone(k.Record.Files), func(f decision.File) bool { return len(f.Spans) == 0 })
	return decision.Anchors{Files: files}.Paths()
}

func (c *coverer) onOlderLinesOf(ctx context.Context, e *index.Entry, k index.Copy, path string, steps map[position][][2]int, texts map[uint64]bool) error {
	place, err := c.place(ctx, k, path)
	lines := slices.DeleteFunc(place.Lines.Numbers(), func(n int) bool { return !texts[0] && !texts[place.Delta.Keys[n-1]] })
	if len(lines) == 0 {
		return err
	}
	trails, err := c.tracer().Trace(ctx, lineage.Request{
		Commit: k.Commit, Path: path, Lines: lines, StepsOnly: true, Enough: func(lineage.Step) bool { return true },
	})
	for i, trail := range trails {
		if len(trail.Steps) == 0 {
			continue
		}
		last := trail.Steps[0]
		for _, at := range steps[position{last.Commit, last.Path, last.Line}] {
			c.add(at[0], at[1], e, k, place, place.Lines[lines[i]])
		}
	}
	return err
}

// pending finds the pending decisions that claim the lines, and those that
// wait for whatever the next commit changes in the file.
func (c *coverer) pending(about subject) {
	for _, it := range c.queued {
		e := c.ix.Entry(it.Record.ID)
		if e.IsEvent() {
			continue
		}
		k := index.Copy{Record: it.Record}
		waits := it.Waiting() && it.OnBranch(c.refs) && anchor.Names(it.Record.Anchors, about.path) && !claims(it, about.path)
		broad := !slices.Contains(it.Record.Paths(), about.path)
		for i, line := range c.lines {
			if waits && line.uncommitted() {
				c.add(i, 0, e, k, anchor.Place{Broad: broad}, anchor.Exact)
			}
		}
		for _, claim := range it.Claims {
			if claim.Path == about.path || c.wasCalled(claim.Path) {
				c.claimed(e, k, claim.Follow(about.text), claim.Named)
			}
		}
	}
}

func (c *coverer) claimed(e *index.Entry, k index.Copy, links map[int]lineage.Link, named bool) {
	for i, line := range c.lines {
		switch link, ok := links[line.number]; {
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

func (l coveredLine) uncommitted() bool {
	return len(l.Steps) > 0 && l.Steps[0].Commit == "" && (l.Steps[0].Change == lineage.Added || l.Steps[0].Change == lineage.Edited)
}
