package store

import (
	"bytes"
	"crypto/rand"
	"errors"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/atomicfile"
)

const (
	filePrefix = "index-"
	headSuffix = ".head"
	baseSuffix = ".base"
	// baseKey is the key under which a head names its base.
	baseKey = "\x00base"

	maxChanges = 4096
	maxHeads   = 8
)

// Load opens the head of this name in dir or, failing that, the one saved last.
// It returns an empty store if neither can be read.
func Load(dir, name string) *Store {
	if s, err := load(dir, filePrefix+name+headSuffix); err == nil {
		return s
	}
	for _, head := range list(dir, headSuffix) {
		if s, err := load(dir, head.Name()); err == nil {
			return s
		}
	}
	return New()
}

func load(dir, head string) (*Store, error) {
	s := New()
	var err error
	if s.changes, err = readHead(filepath.Join(dir, head)); err != nil {
		return nil, err
	}
	name := s.changes[baseKey]
	delete(s.changes, baseKey)
	if name == "" {
		return s, nil
	}
	return s, s.openBase(dir, name)
}

func readHead(path string) (map[string]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t, err := openTable(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	changes := maps.Collect(t.from(""))
	return changes, t.err
}

func (s *Store) openBase(dir, name string) error {
	file, err := os.Open(filepath.Join(dir, filepath.Base(name)))
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err != nil {
		return errors.Join(err, file.Close())
	}
	base, err := openTable(file, info.Size())
	if err != nil {
		return errors.Join(err, file.Close())
	}
	s.Close()
	s.base, s.baseName, s.file = base, name, file
	return nil
}

// Crowded reports whether so much has changed that [Store.Compact] is due.
func (s *Store) Crowded() bool { return len(s.changes) > maxChanges || s.inMemory() }

func (s *Store) inMemory() bool { return s.baseName == "" && s.base.blocks > 0 }

// SetAll sets n sorted pairs with new keys. Where they are many and the store
// is being built, they take far less memory than by [Store.Set].
func (s *Store) SetAll(n int, pairs iter.Seq2[string, string]) {
	if n > maxChanges && s.base.blocks == 0 {
		s.baseInMemory(pairs)
		return
	}
	for key, value := range pairs {
		s.Set(key, value)
	}
}

func (s *Store) baseInMemory(pairs iter.Seq2[string, string]) {
	var data bytes.Buffer
	_ = writeTable(&data, pairs) // a buffer takes everything
	s.base, _ = openTable(bytes.NewReader(data.Bytes()), int64(data.Len()))
	s.baseName = ""
}

// Compact writes everything into a new base in dir. If that fails, the base is
// made in memory, and the store can no longer be saved.
func (s *Store) Compact(dir string) error {
	name := filePrefix + strings.ToLower(rand.Text()[:12]) + baseSuffix
	err := s.writeBase(dir, name)
	if err == nil {
		err = s.openBase(dir, name)
	}
	if old := s.base; err != nil {
		s.baseInMemory(s.Scan(""))
		s.base.err = old.err
	}
	if s.Err() == nil {
		s.changes = map[string]string{}
	}
	return err
}

// writeBase needs no rename: nobody knows the name until a head holds it.
func (s *Store) writeBase(dir, name string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	if err = errors.Join(writeTable(file, s.Scan("")), file.Close(), s.Err()); err != nil {
		_ = os.Remove(file.Name()) // else pruned later
	}
	return err
}

// Save writes the head of this name into dir.
func (s *Store) Save(dir, name string) error {
	if s.Err() != nil || s.inMemory() {
		return errors.Join(s.Err(), errors.New("the base is not on disk"))
	}
	var data bytes.Buffer
	_ = writeTable(&data, func(yield func(string, string) bool) { // a buffer takes everything
		for _, p := range append([]pair{{baseKey, s.baseName}}, s.changed("")...) {
			yield(p.key, p.value)
		}
	})
	return atomicfile.WriteUnsynced(filepath.Join(dir, filePrefix+name+headSuffix), data.Bytes(), 0o666)
}

// Prune removes all but the latest heads, and the bases that none of them uses.
func Prune(dir string) {
	used := map[string]bool{}
	for i, head := range list(dir, headSuffix) {
		path := filepath.Join(dir, head.Name())
		if changes, err := readHead(path); i < maxHeads && err == nil {
			used[changes[baseKey]] = true
		} else {
			_ = os.Remove(path) // what stays is tried again next time
		}
	}
	for _, base := range list(dir, baseSuffix) {
		// A young base may be about to get its head from another process.
		if !used[base.Name()] && time.Since(base.ModTime()) > time.Minute {
			_ = os.Remove(filepath.Join(dir, base.Name()))
		}
	}
}

// Discard removes every file of the store from dir.
func Discard(dir string) {
	for _, file := range list(dir, "") {
		_ = os.Remove(filepath.Join(dir, file.Name())) // what stays fails its checksums again
	}
}

// list returns the store's files with this suffix, newest first.
func list(dir, suffix string) []os.FileInfo {
	entries, _ := os.ReadDir(dir) // no folder, no files
	var files []os.FileInfo
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), filePrefix) && strings.HasSuffix(e.Name(), suffix) {
			if info, err := e.Info(); err == nil {
				files = append(files, info)
			}
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files
}
