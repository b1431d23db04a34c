package history

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// Pair names two trees by their ids. "" is the empty tree.
type Pair struct{ Old, New string }

// Diff lists the files that differ in each pair, sorted by path, and pairs no
// renames. It starts no process, and takes one round trip for each level of
// folders, however many pairs there are.
func (r *Reader) Diff(pairs ...Pair) ([][]Change, error) {
	d := treeDiff{changes: make([][]Change, len(pairs))}
	for i, pair := range pairs {
		d.folders = append(d.folders, folderPair{Pair: pair, of: i})
	}
	for len(d.folders) > 0 {
		const atOnce = 512
		batch := d.folders[:min(len(d.folders), atOnce)]
		d.folders = d.folders[len(batch):]
		trees, err := r.readTrees(batch)
		if err != nil {
			return nil, err
		}
		for _, folder := range batch {
			d.compare(folder, trees[folder.Old], trees[folder.New])
		}
	}
	for _, changes := range d.changes {
		slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	}
	return d.changes, nil
}

// folderPair is a folder that differs in the pair with the index of.
type folderPair struct {
	Pair
	path string
	of   int
}

type treeDiff struct {
	changes [][]Change
	// folders have yet to be compared.
	folders []folderPair
}

func (r *Reader) readTrees(folders []folderPair) (map[string]gitx.Object, error) {
	trees := map[string]gitx.Object{"": {}}
	var ids []string
	for _, folder := range folders {
		for _, id := range []string{folder.Old, folder.New} {
			if _, listed := trees[id]; !listed {
				trees[id] = gitx.Object{}
				ids = append(ids, id)
			}
		}
	}
	objects, err := r.Objects.ReadAll(ids, math.MaxInt32)
	for i, object := range objects {
		if object.Type != "tree" {
			return nil, fmt.Errorf("the tree %s is missing: run \"git fsck\"", ids[i])
		}
		trees[ids[i]] = object
	}
	return trees, err
}

func (d *treeDiff) compare(folder folderPair, oldTree, newTree gitx.Object) {
	old, current := firstEntry(oldTree), firstEntry(newTree)
	for old.name != nil || current.name != nil {
		switch order := old.compare(current); {
		case order < 0:
			d.add(folder, old, Pair{Old: old.hexID()})
			old = old.next()
		case order > 0:
			d.add(folder, current, Pair{New: current.hexID()})
			current = current.next()
		default:
			if !bytes.Equal(old.id, current.id) {
				d.add(folder, old, Pair{old.hexID(), current.hexID()})
			}
			same := sameEntries(old.rest, current.rest, len(old.id))
			old.rest, current.rest = old.rest[same:], current.rest[same:]
			old, current = old.next(), current.next()
		}
	}
}

// sameEntries returns the length of the whole entries with which two trees begin alike.
func sameEntries(a, b []byte, idLength int) int {
	const stride = 128
	alike := 0
	for alike+stride <= min(len(a), len(b)) && bytes.Equal(a[alike:alike+stride], b[alike:alike+stride]) {
		alike += stride
	}
	whole := 0
	for {
		nameEnd := bytes.IndexByte(a[whole:alike], 0)
		if nameEnd < 0 || whole+nameEnd+1+idLength > alike {
			return whole
		}
		whole += nameEnd + 1 + idLength
	}
}

func (d *treeDiff) add(folder folderPair, e treeEntry, ids Pair) {
	path := folder.path + string(e.name)
	switch {
	case ids == Pair{}:
	case e.isFolder():
		d.folders = append(d.folders, folderPair{ids, path + "/", folder.of})
	default:
		d.changes[folder.of] = append(d.changes[folder.of], Change{Path: path, OldPath: path, Old: ids.Old, New: ids.New})
	}
}

// treeEntry is one entry of a tree, and those after it. Past the last it has no name.
type treeEntry struct{ mode, name, id, rest []byte }

func firstEntry(tree gitx.Object) treeEntry {
	return treeEntry{id: make([]byte, len(tree.ID)/2), rest: tree.Data}.next()
}

func (e treeEntry) next() treeEntry {
	space, end := bytes.IndexByte(e.rest, ' '), bytes.IndexByte(e.rest, 0)
	if space < 0 || end < space || len(e.rest) <= end+len(e.id) {
		return treeEntry{}
	}
	after := end + 1 + len(e.id)
	return treeEntry{mode: e.rest[:space], name: e.rest[space+1 : end], id: e.rest[end+1 : after], rest: e.rest[after:]}
}

func (e treeEntry) isFolder() bool { return string(bytes.TrimPrefix(e.mode, []byte("0"))) == "40000" }

// hexID is empty for a submodule, which is no file.
func (e treeEntry) hexID() string {
	if string(e.mode) == submoduleMode {
		return ""
	}
	return hex.EncodeToString(e.id)
}

// compare orders entries as git does, for which a folder's name ends in a slash.
func (e treeEntry) compare(other treeEntry) int {
	switch {
	case e.name == nil:
		return 1
	case other.name == nil:
		return -1
	case bytes.Equal(e.name, other.name) && bytes.Equal(e.mode, other.mode):
		return 0
	}
	return strings.Compare(e.sortName(), other.sortName())
}

func (e treeEntry) sortName() string {
	if e.isFolder() {
		return string(e.name) + "/"
	}
	return string(e.name)
}

// ReadLink returns what a symlink of commit leads to, or "" if name is none.
func (r *Reader) ReadLink(commit, name string) (string, error) {
	const symlinkMode = "120000"
	folder, base := path.Split(name)
	tree, err := r.object(commit, folder, math.MaxInt32)
	if err != nil || tree.Type != "tree" {
		return "", err
	}
	for e := firstEntry(tree); e.name != nil; e = e.next() {
		if string(e.name) == base && string(e.mode) == symlinkMode {
			link, err := r.Blob(commit, name)
			return string(link.Data), err
		}
	}
	return "", nil
}
