package index

import (
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// ForPath returns the decisions about files, or about anything in folders,
// newest first: those that name one, a folder or a pattern above it or, if the
// index was opened with renames, one of its former names. Decisions about the
// whole project are left to [Index.ProjectWide].
func (ix *Index) ForPath(names ...string) []Ref {
	if slices.Contains(names, ".") {
		return slices.Collect(ix.Newest())
	}
	s := pathSearch{Index: ix, seen: map[string]bool{}}
	for _, name := range names {
		s.file(name, math.MaxUint64)
		s.under(name)
		s.above(name)
	}
	for key, value := range ix.db.Scan(keyGlob) {
		glob, rest, _ := strings.Cut(key, "\x00")
		if slices.ContainsFunc(names, func(name string) bool {
			return gitx.MatchGlob(glob, name) || strings.HasPrefix(strings.TrimPrefix(glob, "/"), name+"/")
		}) {
			s.found = append(s.found, parseRef(rest, value))
		}
	}
	return SortRefs(s.found)
}

// Matching returns the decisions that name this very pattern, or a path that matches.
func (ix *Index) Matching(pattern string, matches func(path string) bool) []Ref {
	refs := slices.Collect(ix.scanRefs(keyGlob + pattern + "\x00"))
	for key, value := range ix.db.Scan(keyPath) {
		if name, rest, _ := strings.Cut(key, "\x00"); name != "." && matches(name) {
			refs = append(refs, parseRef(rest, value))
		}
	}
	return SortRefs(refs)
}

// SortRefs puts the newest first, and drops repeats.
func SortRefs(refs []Ref) []Ref {
	slices.SortFunc(refs, func(a, b Ref) int { return strings.Compare(a.Rank, b.Rank) })
	return slices.CompactFunc(refs, func(a, b Ref) bool { return a.ID == b.ID })
}

// Current returns the name that the file which a copy knew by name has now.
func (ix *Index) Current(c Copy, name string) string {
	for after := c.order; ; {
		next, order := "", uint64(math.MaxUint64)
		for commit, to := range ix.db.Scan(keyRenamedOff + name + "\x00") {
			if o := ix.order(commit); o > after && o < order {
				next, order = to, o
			}
		}
		if next == "" {
			return name
		}
		name, after = next, order
	}
}

type pathSearch struct {
	*Index
	found []Ref
	seen  map[string]bool // renames already followed, and folders already read
}

// file collects the decisions about the file that had this name until the
// commit of order until, and follows it further back. A name that is in use
// again belongs to another file.
func (s *pathSearch) file(name string, until uint64) {
	from, to := uint64(0), until
	if until != math.MaxUint64 && !s.exists(name) {
		to = math.MaxUint64 // a branch may have gone on using the name
	}
	if until != math.MaxUint64 || s.exists(name) {
		from = s.lastRenamedOff(name, until)
	}
	for ref := range s.scanRefs(keyPath + name + "\x00") {
		if from <= ref.order && ref.order <= to {
			s.found = append(s.found, ref)
		}
	}
	for commit, old := range s.db.Scan(keyRenamedTo + name + "\x00") {
		if order := s.order(commit); from <= order && order < until {
			s.follow(commit, old, order)
		}
	}
}

func (s *pathSearch) above(name string) {
	for folder := path.Dir(name); folder != "." && !s.seen[folder]; folder = path.Dir(folder) {
		s.seen[folder] = true
		s.found = slices.AppendSeq(s.found, s.scanRefs(keyPath+folder+"\x00"))
	}
}

func (s *pathSearch) under(folder string) {
	for key, value := range s.db.Scan(keyPath + folder + "/") {
		_, rest, _ := strings.Cut(key, "\x00")
		s.found = append(s.found, parseRef(rest, value))
	}
	for key, old := range s.db.Scan(keyRenamedTo + folder + "/") {
		_, commit, _ := strings.Cut(key, "\x00")
		s.follow(commit, old, s.order(commit))
	}
}

// follow takes in a former name, and the folders that went away with it.
func (s *pathSearch) follow(commit, old string, order uint64) {
	if !s.options.Renames || order == 0 || s.seen[commit+old] {
		return
	}
	s.seen[commit+old] = true
	s.file(old, order)
	for folder := path.Dir(old); folder != "." && !s.exists(folder); folder = path.Dir(folder) {
		s.found = slices.AppendSeq(s.found, s.scanRefs(keyPath+folder+"\x00"))
	}
}

func (s *pathSearch) lastRenamedOff(name string, before uint64) (last uint64) {
	for commit := range s.db.Scan(keyRenamedOff + name + "\x00") {
		if order := s.order(commit); s.options.Renames && order < before {
			last = max(last, order)
		}
	}
	return last
}

func (s *pathSearch) exists(name string) bool {
	_, err := os.Lstat(filepath.Join(s.reader.Git.Root, filepath.FromSlash(name)))
	return err == nil
}
