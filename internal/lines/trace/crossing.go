package trace

import (
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// A crossing works out what one commit, or the work tree, did to some lines of a file.
type crossing struct {
	file  *compare.File
	spans []span
	// origins has an element for each span. They start as Added, and improve.
	origins []origin
	// unsure is set if a line that was not found may be older all the same.
	unsure bool
	// patches holds the commit's changes by parent. Files is [Step.Files], if a line was edited.
	patches map[string]*compare.Patch
	files   int
}

// An origin is what happened to a span, and where it was before.
type origin struct {
	change Change
	from   place
	at     span
	// old is the file there, and edit is known only once the origin is settled.
	old  *compare.File
	edit compare.Edit
	// direct is set if from is known to be a commit that changed the path.
	direct bool
}

func newCrossing(f *compare.File, spans []span) *crossing {
	return &crossing{file: f, spans: spans, origins: slices.Repeat([]origin{{change: Added}}, len(spans)), unsure: f.Opaque, patches: map[string]*compare.Patch{}}
}

// cost orders the explanations of a line: the one that assumes least wins.
func cost(c Change) int {
	return slices.Index([]Change{"", Restored, Reformatted, Moved, Edited, Added}, c)
}

// worse reports whether some line still has a costlier explanation than c.
func (x *crossing) worse(c Change) bool {
	return slices.ContainsFunc(x.origins, func(f origin) bool { return f.change != "" && cost(f.change) > cost(c) })
}

func (x *crossing) offer(i int, f origin) {
	if f.from.path != x.file.Path && cost(f.change) < cost(Moved) {
		f.change = Moved
	}
	if cost(f.change) < cost(x.origins[i].change) {
		x.origins[i] = f
	}
}

// An ancestor is an earlier version of the file of a crossing.
type ancestor struct {
	*compare.Comparison
	commit string
	// direct is set if commit is known to have changed the file.
	direct bool
}

func (a *ancestor) origin(change Change, at span) origin {
	return origin{change: change, from: place{a.commit, a.Old.Path}, at: at, old: a.Old, direct: a.direct}
}

// tryUntouched takes the lines that links finds in a just as they are.
func (x *crossing) tryUntouched(a *ancestor, links func(line int) compare.Link) {
	for i, s := range x.spans {
		if x.origins[i].change != "" {
			if at, change := s.follow(links, a.Old, a.New); change == "" && at.Last-at.First == s.Last-s.First {
				x.offer(i, a.origin(change, at))
			}
		}
	}
}

// try looks for the lines in a.
func (x *crossing) try(a *ancestor) {
	for i, s := range x.spans {
		if x.origins[i].change != "" {
			at, change := s.follow(a.Link, a.Old, a.New)
			x.offer(i, a.origin(change, at))
		}
	}
	x.unsure = x.unsure || a.Incomplete()
}

// step returns the step of span i, which has no Change if nothing happened to it.
func (x *crossing) step(i int, r history.Revision) Step {
	s, change := x.spans[i], x.origins[i].change
	if change == Added && x.unsure {
		change = Unknown
	}
	step := Step{Commit: r.ID, Time: r.Time, Path: x.file.Path, Line: s.First, End: s.Last, Text: s.text(x.file), Change: change}
	if change == Edited {
		step.Edit, step.Files = x.origins[i].edit, x.files
	}
	return step
}

// tryPatch looks for the lines wherever p, which starts at parent, finds them.
func (x *crossing) tryPatch(p *compare.Patch, parent string) error {
	if _, changed := p.Change(x.file.Path); !changed {
		return nil
	}
	for i, s := range x.spans {
		if x.origins[i].change == "" {
			continue
		}
		origins := map[int]compare.Move{}
		for line := s.First; line <= s.Last; line++ {
			origin, err := p.Origin(x.file.Path, line)
			if err != nil {
				return err
			}
			origins[line] = origin
		}
		old := origins[s.First].Old
		links := func(line int) compare.Link {
			if origin := origins[line]; origin.Found() && origin.Old.Path == old.Path {
				return origin.Link
			}
			return compare.Link{}
		}
		if old != nil {
			at, change := s.follow(links, old, x.file)
			x.offer(i, origin{change: change, from: place{parent, old.Path}, at: at, old: old})
		}
	}
	x.unsure = x.unsure || p.Incomplete()
	return nil
}
