package trace

import "slices"

// A crossing works out what one commit, or the work tree, did to some lines of a file.
type crossing struct {
	file  *file
	spans []span
	// fates has an element for each span. They start as Added, and improve.
	fates []fate
	// unsure is set if a line that was not found may be older all the same.
	unsure bool
}

// A fate is what happened to a span, and where it was before.
type fate struct {
	change Change
	from   place
	at     span
	// direct is set if from is known to be a commit that changed the path.
	direct bool
}

func newCrossing(f *file, spans []span) *crossing {
	return &crossing{file: f, spans: spans, fates: slices.Repeat([]fate{{change: Added}}, len(spans)), unsure: f.opaque}
}

// cost orders the explanations of a line: the one that assumes least wins.
func cost(c Change) int {
	return slices.Index([]Change{"", Restored, Reformatted, Moved, Edited, Added}, c)
}

// worse reports whether some line still has a costlier explanation than c.
func (x *crossing) worse(c Change) bool {
	return slices.ContainsFunc(x.fates, func(f fate) bool { return f.change != "" && cost(f.change) > cost(c) })
}

func (x *crossing) offer(i int, f fate) {
	if f.from.path != x.file.path && cost(f.change) < cost(Moved) {
		f.change = Moved
	}
	if cost(f.change) < cost(x.fates[i].change) {
		x.fates[i] = f
	}
}

// An ancestor is an earlier version of the file of a crossing.
type ancestor struct {
	*comparison
	file   *file
	commit string
	// direct is set if commit is known to have changed the file.
	direct bool
}

func (x *crossing) ancestor(old *file, commit string, direct bool) *ancestor {
	return &ancestor{compare(old.lines, x.file.lines), old, commit, direct}
}

// tryUntouched takes the lines that links finds in a just as they are.
func (x *crossing) tryUntouched(a *ancestor, links func(n int) link) {
	for i, s := range x.spans {
		if x.fates[i].change != "" {
			if at, change := s.follow(links, a.old, a.current); change == "" && at.Last-at.First == s.Last-s.First {
				x.offer(i, fate{change, place{a.commit, a.file.path}, at, a.direct})
			}
		}
	}
}

// try looks for the lines in a.
func (x *crossing) try(a *ancestor) {
	for i, s := range x.spans {
		if x.fates[i].change != "" {
			at, change := s.follow(a.link, a.old, a.current)
			x.offer(i, fate{change, place{a.commit, a.file.path}, at, a.direct})
		}
	}
	x.unsure = x.unsure || a.file.opaque || a.matcher != nil && a.matcher.gaveUp
}

// step returns the step of span i, which has no Change if nothing happened to it.
func (x *crossing) step(i int, r revision) Step {
	s, change := x.spans[i], x.fates[i].change
	if change == Added && x.unsure {
		change = Unknown
	}
	return Step{Commit: r.id, Time: r.time, Path: x.file.path, Line: s.First, End: s.Last, Text: s.text(x.file), Change: change}
}
