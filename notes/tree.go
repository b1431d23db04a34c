package notes

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const treeMode, fileMode = "40000", "100644"

// An entry is one name in a tree.
type entry struct{ mode, id string }

func (e entry) isTree() bool { return e.mode == treeMode }

func (e entry) treeID() string {
	if e.isTree() {
		return e.id
	}
	return ""
}

// tree decodes a tree itself, because go-git's decoder knows only SHA-1.
func (s *Store) tree(name string) (map[string]entry, error) {
	if entries, ok := s.trees[name]; ok {
		return entries, nil
	}
	object, err := s.objects.Read(name, maxSize)
	if err != nil {
		return nil, err
	}
	damaged := fmt.Errorf("the tree %s of the notes is damaged: run \"git fsck\"", object.ID)
	if object.Type != "tree" || object.Size > maxSize {
		return nil, damaged
	}
	entries, width := map[string]entry{}, len(object.ID)/2
	for data := object.Data; len(data) > 0; {
		head, rest, _ := bytes.Cut(data, []byte{0})
		mode, file, _ := strings.Cut(string(head), " ")
		if len(rest) < width {
			return nil, damaged
		}
		entries[file], data = entry{strings.TrimLeft(mode, "0"), hex.EncodeToString(rest[:width])}, rest[width:]
	}
	s.trees[name] = entries
	return entries, nil
}

// editTree adds to p the tree that has these blobs at their paths, and returns its
// id. An empty blob id deletes its file. A tree that is left empty has no id.
func (s *Store) editTree(p *pack, tree string, blobs map[string]string) (string, error) {
	old, err := s.tree(tree)
	if err != nil {
		return "", err
	}
	entries, folders := map[string]entry{}, map[string]map[string]string{}
	maps.Copy(entries, old)
	for path, blob := range blobs {
		folder, rest, isBelow := strings.Cut(path, "/")
		switch {
		case !isBelow:
			entries[path] = entry{fileMode, blob}
		case folders[folder] == nil:
			folders[folder] = map[string]string{rest: blob}
		default:
			folders[folder][rest] = blob
		}
	}
	for folder, below := range folders {
		id, err := s.editTree(p, old[folder].treeID(), below)
		if err != nil {
			return "", err
		}
		entries[folder] = entry{treeMode, id}
	}
	maps.DeleteFunc(entries, func(_ string, e entry) bool { return e.id == "" })
	if len(entries) == 0 {
		return "", nil
	}
	return p.addTree(encodeTree(entries)), nil
}

// encodeTree sorts as git does, for which a folder's name ends in a slash.
func encodeTree(entries map[string]entry) (data []byte) {
	sortName := func(name string) string {
		if entries[name].isTree() {
			return name + "/"
		}
		return name
	}
	for _, name := range slices.SortedFunc(maps.Keys(entries), func(a, b string) int { return strings.Compare(sortName(a), sortName(b)) }) {
		data = fmt.Appendf(data, "%s %s\x00", entries[name].mode, name)
		data, _ = hex.AppendDecode(data, []byte(entries[name].id)) // it was encoded here
	}
	return data
}
