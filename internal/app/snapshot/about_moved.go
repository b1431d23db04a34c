package snapshot

import (
	"os"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/record/index"
)

// AboutOrMovedTo is [session.about], with the recent decisions whose lines have
// plainly moved into one of these files of the work tree. It goes by
// fingerprints and traces nothing, so that an agent's hook can afford it.
func (s *Snapshot) AboutOrMovedTo(paths []string) []index.Ref {
	const mostFiles, mostDecisions = 10, 50
	refs := s.About(paths)
	if len(paths) > mostFiles || s.Past || s.Index.Empty() {
		return refs
	}
	files := printedFiles{s, map[string]map[string]bool{}}
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return len(files.prints(path)) == 0 })
	seen := 0
	for ref := range s.Index.Newest() {
		if seen++; seen > mostDecisions || len(paths) == 0 {
			break
		}
		if files.received(s.Index.Entry(ref.ID), paths) {
			refs = append(refs, ref)
		}
	}
	return index.SortRefs(refs)
}

// printedFiles holds the fingerprints of the lines of files in the work tree.
type printedFiles struct {
	*Snapshot
	byPath map[string]map[string]bool
}

// received reports whether most lines of e in some file have left it, and stand
// in one of paths. A single line could be there by chance.
func (p printedFiles) received(e *index.Entry, paths []string) bool {
	return slices.ContainsFunc(e.Copies, func(k index.Copy) bool {
		return slices.ContainsFunc(k.Record.Files, func(f decision.File) bool {
			return !f.Removal && len(f.Prints) > 1 &&
				slices.ContainsFunc(paths, func(path string) bool { return p.holdsMost(path, f) }) &&
				!p.holdsMost(p.Index.Current(k, f.Path), f)
		})
	})
}

func (p printedFiles) holdsMost(path string, f decision.File) bool {
	prints, held := p.prints(path), 0
	for _, fingerprint := range f.Prints {
		if prints[fingerprint] {
			held++
		}
	}
	return 2*held > len(f.Prints)
}

// prints is empty for what is not a readable file of modest size.
func (p printedFiles) prints(path string) map[string]bool {
	const mostBytes = 256 << 10
	if p.byPath[path] != nil {
		return p.byPath[path]
	}
	prints := map[string]bool{}
	if info, err := os.Lstat(p.InTree(path)); err == nil && info.Mode().IsRegular() && info.Size() <= mostBytes {
		content, _ := os.ReadFile(p.InTree(path))
		for _, line := range source.Split(content) {
			prints[source.Print(source.Key(line))] = true
		}
	}
	p.byPath[path] = prints
	return prints
}
