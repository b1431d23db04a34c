package locate

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// start marks the lines of t in its own commit, which makes these changes.
func (x *crossing) start(t Track, changes []history.Change) error {
	var s summary
	for _, path := range withoutBuilt(t, filesOf(t, changes)) {
		p, blob, err := x.firstPlace(t, path)
		if err != nil {
			return err
		}
		if !p.Home && len(p.Marks) == 0 {
			continue
		}
		*x.into(version{p.Path, blob}, p) = p
		s.paths = append(s.paths, p.Path)
		s.lines[compare.Essential] += len(p.deleted)
		for _, m := range p.Marks {
			s.lines[m.Weight]++
		}
	}
	for _, path := range x.summary(t.Key()).paths {
		if !slices.Contains(s.paths, path) {
			s.paths = append(s.paths, path)
		}
	}
	x.db.Set(keySummary+string(t.Key()), cache.Encode(s.describe))
	return nil
}

// filesOf returns the paths that t names, and the changed files in which it may have lines.
func filesOf(t Track, changes []history.Change) []string {
	const mostChanged = 1000
	paths := slices.DeleteFunc(t.Anchors.Paths(), func(path string) bool { return path == "." })
	if t.CutOff {
		return paths
	}
	isChanged := func(f decision.File) bool {
		return len(f.Spans) == 0 || slices.ContainsFunc(changes, func(c history.Change) bool { return c.Path == f.Path && c.New != "" })
	}
	// A rebase across a rename leaves the old name in the trailers.
	mayBeRenamed := !t.Anchors.Older && slices.ContainsFunc(t.Anchors.Files, func(f decision.File) bool { return !isChanged(f) })
	for _, c := range changes {
		if len(paths) < mostChanged && (mayBeRenamed || anchor.Names(t.Anchors, c.Path)) {
			paths = append(paths, c.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// withoutBuilt leaves out the output of a build, unless t names lines in it or has
// nothing else. It only repeats the source, and is often many times its size.
func withoutBuilt(t Track, paths []string) []string {
	isEcho := func(path string) bool {
		return compare.IsBuilt(path) && !slices.ContainsFunc(t.Anchors.Files, func(f decision.File) bool { return f.Path == path && len(f.Spans) > 0 })
	}
	if rest := slices.DeleteFunc(slices.Clone(paths), isEcho); len(rest) > 0 {
		return rest
	}
	return paths
}

// firstPlace returns the place of t at a path of its own commit, and the blob there.
func (x *crossing) firstPlace(t Track, path string) (p Place, blob string, err error) {
	named := slices.Index(t.Anchors.Paths(), path)
	p = Place{Track: t.Key(), Path: path, Origin: path, Home: named >= 0 || len(t.Anchors.Files)+len(t.Anchors.Globs) == 0}
	change, err := x.git.ChangeOf(t.Commit)
	if err != nil {
		return p, "", err
	}
	file, err := change.Result(path)
	if err != nil {
		return p, "", err
	}
	if named >= 0 && t.Anchors.Files[named].Removal {
		prints := t.Anchors.Files[named].Prints
		remaining := printsIn(file, prints)
		p.deleted = slices.DeleteFunc(slices.Clone(prints), func(id string) bool { return slices.Contains(remaining, id) })
	}
	if file.ID == "" {
		kind, err := x.git.Kind(t.Commit, path)
		if kind == "tree" {
			p.Path += "/"
			p.Origin = p.Path
		}
		p.awaited = kind != "tree"
		p.Ranged = kind != "tree" && named >= 0 && len(t.Anchors.Files[named].Spans) > 0
		return p, "", x.git.Files.Excuse(err)
	}
	covered, err := x.git.Find(t.Anchors, t.Commit, path)
	if err != nil || t.CutOff && !covered.Ranged {
		return p, file.ID, x.git.Files.Excuse(err)
	}
	p.Ranged = covered.Ranged && !file.Opaque
	p.Broad = covered.Broad
	for _, line := range covered.Lines.Numbers() {
		m := Mark{Line: line, Recorded: line, Weight: file.Weight(line), Certainty: covered.Lines[line]}
		if t.Joined && !covered.Ranged {
			m.Certainty = anchor.Unsure
		}
		p.Marks = append(p.Marks, m)
	}
	return p, file.ID, nil
}
