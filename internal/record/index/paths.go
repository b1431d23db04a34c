package index

import (
	"iter"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/gitx"
)

// The functions of this file go by the paths as they were recorded. Where a
// decision's files and lines are now is for [Index.Lines] to say.

// Naming returns the decisions that name a path, or anything under it.
func (ix *Index) Naming(name string) []Ref {
	refs := slices.Collect(ix.scanRefs(keyPath + name + "\x00"))
	for key, value := range ix.db.Scan(keyPath + name + "/") {
		_, rest, _ := strings.Cut(key, "\x00")
		refs = append(refs, parseRef(rest, value))
	}
	return refs
}

// Above returns the decisions that name a folder above one of some paths, or a
// pattern that covers one. Those about the whole project are left to [Index.ProjectWide].
func (ix *Index) Above(names ...string) (refs []Ref) {
	seen := map[string]bool{".": true}
	for _, name := range names {
		for folder := path.Dir(name); !seen[folder]; folder = path.Dir(folder) {
			seen[folder] = true
			refs = slices.AppendSeq(refs, ix.scanRefs(keyPath+folder+"\x00"))
		}
	}
	for key, value := range ix.db.Scan(keyGlob) {
		glob, rest, _ := strings.Cut(key, "\x00")
		covers := func(name string) bool {
			return gitx.MatchGlob(glob, name) || strings.HasPrefix(strings.TrimPrefix(glob, "/"), name+"/")
		}
		if slices.ContainsFunc(names, covers) {
			refs = append(refs, parseRef(rest, value))
		}
	}
	return refs
}

// Matching returns the decisions that name this very pattern, or a path that it matches.
func (ix *Index) Matching(pattern string) []Ref {
	refs := slices.Collect(ix.scanRefs(keyGlob + pattern + "\x00"))
	for key, value := range ix.db.Scan(keyPath) {
		if name, rest, _ := strings.Cut(key, "\x00"); name != "." && gitx.MatchGlob(pattern, name) {
			refs = append(refs, parseRef(rest, value))
		}
	}
	return refs
}

// Named yields each path that decisions in force name, in order, with the [Ref.Rank]
// of each of those. The slice is used again.
func (ix *Index) Named(now time.Time) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		var path string
		var ranks []string
		for key, value := range ix.db.Sweep(keyPath) {
			name, rank, _ := strings.Cut(key, "\x00")
			if name != path {
				if len(ranks) > 0 && !yield(path, ranks) {
					return
				}
				path, ranks = strings.Clone(name), ranks[:0]
			}
			if parseRef(rank, value).InForce(now) {
				ranks = append(ranks, strings.Clone(rank))
			}
		}
		if len(ranks) > 0 {
			yield(path, ranks)
		}
	}
}

// SortRefs puts the newest first, and drops repeats.
func SortRefs(refs []Ref) []Ref {
	slices.SortFunc(refs, func(a, b Ref) int { return strings.Compare(a.Rank, b.Rank) })
	return slices.CompactFunc(refs, func(a, b Ref) bool { return a.ID == b.ID })
}
