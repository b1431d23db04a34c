package notes

import (
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// maxSize bounds a note or a tree that is read into memory.
const maxSize = 64 << 20

// Store reads and writes commits of notes, which it calls tips. The empty tip
// holds no notes. It is not safe for concurrent use.
type Store struct {
	git     *gitx.Repo
	objects *gitx.Objects
	trees   map[string]map[string]entry
}

// NewStore returns a store that reads through objects.
func NewStore(git *gitx.Repo, objects *gitx.Objects) *Store {
	return &Store{git: git, objects: objects, trees: map[string]map[string]entry{"": nil}}
}

// Read returns the notes that the tips hold for these commits. Where a commit
// has several, they follow one another as paragraphs, ready for [Merge].
func (s *Store) Read(commits []string, tips ...string) (map[string]string, error) {
	var owners, blobs []string
	for _, commit := range commits {
		first := len(blobs)
		for _, tip := range tips {
			found, err := s.find(root(tip), "", commit)
			if err != nil {
				return nil, err
			}
			for _, path := range slices.Sorted(maps.Keys(found)) {
				if !slices.Contains(blobs[first:], found[path]) {
					owners, blobs = append(owners, commit), append(blobs, found[path])
				}
			}
		}
	}
	objects, err := s.objects.ReadAll(blobs, maxSize)
	notes := make(map[string]string, len(commits))
	for i, object := range objects {
		if object.Data == nil {
			return nil, fmt.Errorf("the note on %.7s is missing or over 64 MiB: run \"git fsck\"", owners[i])
		}
		if notes[owners[i]] != "" {
			notes[owners[i]] += "\n\n"
		}
		notes[owners[i]] += strings.TrimPrefix(string(object.Data), "\ufeff")
	}
	return notes, err
}

// Changed returns the commits whose notes differ between two tips, sorted.
func (s *Store) Changed(from, to string) ([]string, error) {
	var commits []string
	err := s.compare(root(from), root(to), "", func(name string) {
		if _, err := hex.DecodeString(name); err == nil && len(name) == max(len(from), len(to)) {
			commits = append(commits, name)
		}
	})
	slices.Sort(commits)
	return slices.Compact(commits), err
}

func root(tip string) string {
	if tip == "" {
		return ""
	}
	return tip + "^{tree}"
}

// find returns the blobs of a commit's note by path. Git spreads notes over
// folders of two digits, to any depth, and one tree can mix the depths.
func (s *Store) find(tree, folder, rest string) (map[string]string, error) {
	entries, err := s.tree(tree)
	if err != nil {
		return nil, err
	}
	found := map[string]string{}
	if sub := entries[rest[:2]]; sub.isTree() && len(rest) > 3 {
		if found, err = s.find(sub.id, folder+rest[:2]+"/", rest[2:]); err != nil {
			return nil, err
		}
	}
	if e, ok := entries[rest]; ok && !e.isTree() {
		found[folder+rest] = e.id
	}
	return found, nil
}

func (s *Store) compare(a, b, prefix string, differs func(name string)) error {
	left, err := s.tree(a)
	if err != nil {
		return err
	}
	right, err := s.tree(b)
	if err != nil {
		return err
	}
	names := map[string]entry{}
	maps.Copy(names, left)
	maps.Copy(names, right)
	for name := range names {
		switch x, y := left[name], right[name]; {
		case x.id == y.id:
		case !x.isTree() && !y.isTree():
			differs(prefix + name)
		case len(name) == 2:
			if err := s.compare(x.treeID(), y.treeID(), prefix+name, differs); err != nil {
				return err
			}
		}
	}
	return nil
}
