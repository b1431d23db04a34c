package anchor

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/trailer"
)

// These bounds keep a commit message tidy.
const (
	tidyFiles     = 5
	tidyFileLines = 10
)

// Trailers returns r with the drafted anchors, as a commit message holds it:
// without what the commit says itself, and abridged if it would be long.
func (d *Draft) Trailers(r decision.Record) decision.Record {
	r.Anchors, r.Author, r.Date = d.Anchors, "", time.Time{}
	if len(r.Files) > tidyFiles || strings.Count(trailer.Format(decision.Record{Anchors: r.Anchors}), "\nWhy-File:") > tidyFileLines {
		r.Anchors = d.abridge(tidyFiles)
	}
	return r
}

// Elsewhere returns r for a commit that only carries it along: with its paths, and
// with none of that commit's lines. The first release reads "older lines" so too.
func Elsewhere(r decision.Record) decision.Record {
	a := decision.Anchors{Globs: r.Globs, Guessed: r.Guessed, Older: true}
	for _, path := range Folders(r.Paths(), tidyFiles) {
		a.Files = append(a.Files, decision.File{Path: path})
	}
	r.Anchors, r.Placement.Elsewhere = a, true
	return r
}

// fit abridges the anchors of r just as far as the limit on its size demands.
func (d *Draft) fit(r decision.Record) decision.Record {
	witness := r.Witness
	for most := len(r.Files); most > 0 && trailer.Check(r) != nil; most /= 2 {
		r.Anchors = d.abridge(most)
		r.Witness = witness
	}
	return r
}

// abridge drops the spans, and names folders until there are at most that many paths.
func (d *Draft) abridge(most int) decision.Anchors {
	a := decision.Anchors{Globs: d.Globs, Guessed: d.Guessed, Abridged: "-"}
	if len(d.keys) > 0 && !d.Older && !d.edited {
		a.Abridged = source.Tally(d.keys)
	}
	for _, folder := range Folders(d.Paths(), most) {
		a.Files = append(a.Files, decision.File{Path: folder})
	}
	return a
}

// Folders replaces the deepest paths by their folders until at most that many are left.
func Folders(paths []string, most int) []string {
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	depth := func(p string) int { return strings.Count(p, "/") }
	for len(paths) > most {
		deepest := depth(slices.MaxFunc(paths, func(a, b string) int { return cmp.Compare(depth(a), depth(b)) }))
		for i, p := range paths {
			if depth(p) == deepest {
				paths[i] = path.Dir(p)
			}
		}
		slices.Sort(paths)
		paths = slices.Compact(paths)
	}
	return paths
}

// tally sums up the lines that a claims of the change.
func (c *Change) tally(a decision.Anchors) (string, error) {
	names := func(path string) bool { return Names(a, path) }
	paths := slices.DeleteFunc(c.Paths(), func(path string) bool { return !names(path) })
	key := strings.Join(paths, "\x00")
	if tally, known := c.tallies[key]; known {
		return tally, nil
	}
	var keys []uint64
	for _, path := range paths {
		lines, err := c.Claimed(path, names)
		if err != nil {
			return "", err
		}
		delta, err := c.Delta(path)
		if err != nil {
			return "", err
		}
		keys = append(keys, keysOf(delta, lines)...)
	}
	c.tallies[key] = source.Tally(keys)
	return c.tallies[key], nil
}

// tallyAdded sums up all that the change adds under a, moved lines too. Records
// of format version 1 may have been tallied so.
func (c *Change) tallyAdded(a decision.Anchors) (string, error) {
	var keys []uint64
	for _, path := range c.Paths() {
		if !Names(a, path) {
			continue
		}
		delta, err := c.Delta(path)
		if err != nil {
			return "", err
		}
		keys = append(keys, keysOf(delta, delta.Added())...)
	}
	return source.Tally(keys), nil
}

func keysOf(delta *source.Delta, lines []int) []uint64 {
	return lists.Map(lines, func(line int) uint64 { return delta.Keys[line-1] })
}
