package cache

import (
	"bytes"
	"crypto/rand"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/sys/atomicfile"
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
// It returns an empty store if neither can be read.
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
	return New()
}

func load(dir, head string) (s *Store, err error) {
	s = New()
	if s.head, s.headSize, err = s.open(dir, head); err == nil {
		if s.baseName = s.Get(baseKey); s.baseName != "" {
			s.base, _, err = s.open(dir, s.baseName)
		}
	}
	if err != nil || s.Err() != nil {
		s.Close()
		return nil, ErrDamaged
	}
	return s, nil
}

func (s *Store) open(dir, name string) (t *table, size int64, err error) {
	file, err := os.Open(filepath.Join(dir, filepath.Base(name)))
	if err != nil {
		return nil, 0, err
	}
	s.files = append(s.files, file)
	info, err := file.Stat()
	if err != nil {
		return nil, 0, err
	}
	t, err = openTable(file, info.Size())
	return t, info.Size(), err
}

func encodeTable(pairs iter.Seq2[string, string]) []byte {
	var data bytes.Buffer
	_ = writeTable(&data, pairs) // a buffer takes everything
	return data.Bytes()
}

func tableInMemory(pairs iter.Seq2[string, string]) *table {
	data := encodeTable(pairs)
	t, _ := openTable(bytes.NewReader(data), int64(len(data))) // it was just written
	return t
}

// Crowded reports whether so much has changed that [Store.Compact] is due.
func (s *Store) Crowded() bool {
	return len(s.changes) > maxChanges || s.headSize > maxHeadSize || s.inMemory()
}

func (s *Store) inMemory() bool { return s.baseName == "" && !s.base.empty() }

// Compact writes everything into a new base in dir. If that fails, the base is
// made in memory, and the store can no longer be saved.
func (s *Store) Compact(dir string) (err error) {
	var base *table
	name := filePrefix + strings.ToLower(rand.Text()[:12]) + baseSuffix
	if err = s.writeBase(dir, name); err == nil {
		base, _, err = s.open(dir, name)
	}
	if err != nil {
		base, name = tableInMemory(s.Scan("")), ""
	}
	if s.Err() == nil {
		s.base, s.head, s.changes, s.baseName, s.headSize = base, &table{}, map[string]string{}, name, 0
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
	data := encodeTable(each(append([]pair{{baseKey, s.baseName}}, s.changed("")...)))
	if s.Err() != nil || s.inMemory() {
		return errors.Join(s.Err(), errors.New("the base is not on disk"))
	}
	return atomicfile.WriteUnsynced(filepath.Join(dir, filePrefix+name+headSuffix), data, 0o666)
}

// Prune removes all but the latest heads, and the bases that none of them uses.
func Prune(dir string) {
	used := map[string]bool{}
	for i, head := range list(dir, headSuffix) {
		if i >= maxHeads {
			_ = os.Remove(filepath.Join(dir, head.Name())) // what stays is tried again next time
		} else if s, err := load(dir, head.Name()); err == nil {
			used[s.baseName] = true
			s.Close()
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
