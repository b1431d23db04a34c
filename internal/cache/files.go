package cache

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/sys/atomicfile"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

const (
	filePrefix = "index-"
	headSuffix = ".head"
	baseSuffix = ".base"
	// baseKey is the key under which a head names its base.
	baseKey = "\x00base"

	maxChanges  = 2048
	maxHeadSize = 256 << 10
	maxHeads    = 8
)

// Load opens the head of this name in dir or, failing that, the one saved last.
// It returns an empty store if neither can be read. Either way, dir is where
// the store puts what does not fit in memory.
func Load(dir, name string) *Store {
	if s, err := load(dir, filePrefix+name+headSuffix); err == nil {
		return s
	}
	heads := list(dir, headSuffix)
	if len(heads) > 2*maxHeads {
		Prune(dir)
	}
	for _, head := range heads {
		if s, err := load(dir, head.Name()); err == nil {
			return s
		}
	}
	return New(dir)
}

func load(dir, headName string) (*Store, error) {
	head, err := readTable(filepath.Join(dir, headName))
	if err != nil {
		return nil, err
	}
	s := New(dir)
	s.head = head
	s.baseName = s.Get(baseKey)
	base := s.base
	if s.baseName != "" {
		base, err = openTable(filepath.Join(dir, filepath.Base(s.baseName)))
	}
	if err != nil || head.err != nil {
		s.Close()
		return nil, ErrDamaged
	}
	s.base = base
	return s, nil
}

// Crowded reports whether so much has changed that [Store.Compact] is due.
func (s *Store) Crowded() bool {
	return len(s.runs) > 0 || s.changes.count > maxChanges || s.head.size > maxHeadSize
}

func newBaseName() string { return filePrefix + strings.ToLower(rand.Text()[:12]) + baseSuffix }

// Compact writes everything into a new base in dir. If that fails, the store
// answers as before, but can no longer be saved. No scan may be under way.
func (s *Store) Compact(dir string) error {
	name := newBaseName() // needs no rename: nobody knows it until a head holds it
	base, err := createTable(dir, name, s.Sweep(""))
	if err == nil && s.Err() != nil {
		base.temporary = true
		base.close()
		err = s.Err()
	}
	if err != nil {
		s.compactErr = err
		return err
	}
	s.Clear()
	s.base = base
	s.baseName = name
	return nil
}

// Save writes the head of this name into dir.
func (s *Store) Save(dir, name string) error {
	if s.compactErr != nil {
		return s.compactErr
	}
	var link sortedMap
	link.set(baseKey, s.baseName)
	cursors := slices.Concat([]cursor{link.from(""), s.changes.from("")}, sweepAll(s.runs), []cursor{s.head.from("")})
	data := encodeTable(merge(cursors, ""))
	if err := s.Err(); err != nil {
		return err
	}
	return atomicfile.WriteUnsynced(filepath.Join(dir, filePrefix+name+headSuffix), data, 0o666)
}

// Prune removes all but the latest heads, and the bases that none of them uses.
func Prune(dir string) {
	used := map[string]bool{}
	for i, head := range list(dir, headSuffix) {
		if i >= maxHeads {
			_ = disk.Remove(filepath.Join(dir, head.Name())) // what stays is tried again next time
		} else if s, err := load(dir, head.Name()); err == nil {
			used[s.baseName] = true
			s.Close()
		}
	}
	for _, base := range list(dir, baseSuffix) {
		// A young base may be about to get its head from another process.
		if !used[base.Name()] && time.Since(base.ModTime()) > time.Minute {
			_ = disk.Remove(filepath.Join(dir, base.Name()))
		}
	}
}

// Discard removes every file of the store from dir.
func Discard(dir string) {
	for _, file := range slices.Concat(list(dir, headSuffix), list(dir, baseSuffix)) {
		_ = disk.Remove(filepath.Join(dir, file.Name())) // what stays fails its checksums again
	}
}

// list returns the store's files with this suffix, newest first.
func list(dir, suffix string) []os.FileInfo { return newestFirst(dir, filePrefix, suffix) }

func newestFirst(dir, prefix, suffix string) []os.FileInfo {
	entries, _ := os.ReadDir(dir) // no folder, no files
	var files []os.FileInfo
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), prefix) && strings.HasSuffix(e.Name(), suffix) {
			if info, err := e.Info(); err == nil {
				files = append(files, info)
			}
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files
}
