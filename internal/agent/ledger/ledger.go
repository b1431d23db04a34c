// Package ledger keeps the private record of what coding agents did in one
// repository. Nothing in it enters git, and only its owner can read it.
//
// Any number of processes may use a ledger at once. Only [Ledger.Events] reads
// the events; every other question is answered from a small file of its own,
// so that it costs the same however many there are.
package ledger

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gitwhy/git-why/internal/sys/disk"
)

const (
	fileMode   = 0o600
	folderMode = 0o700
)

// Ledger is the folder that holds one. It is created by the first write.
type Ledger string

func (l Ledger) path(names ...string) string {
	return filepath.Join(string(l), filepath.Join(names...))
}

// hashed makes a file name of any text.
func hashed(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

// create opens a private file, and makes it and its folder if they are missing.
func create(path string, flags int) (*os.File, error) {
	f, err := disk.OpenFile(path, flags|os.O_CREATE, fileMode)
	if !errors.Is(err, fs.ErrNotExist) {
		return f, err
	}
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return nil, err
	}
	return disk.OpenFile(path, flags|os.O_CREATE, fileMode)
}

// appendLines adds a line of JSON for each value, in one write so that writers
// do not mix, and returns the file's size. A torn last line is ended first.
func appendLines[T any](path string, values ...T) (size int64, err error) {
	f, err := create(path, os.O_RDWR|os.O_APPEND)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	var lines bytes.Buffer
	size, torn := tail(f)
	if torn {
		lines.WriteByte('\n')
	}
	for _, value := range values {
		if err := json.NewEncoder(&lines).Encode(value); err != nil {
			return 0, err
		}
	}
	n, err := f.Write(lines.Bytes())
	return size + int64(n), err
}

func tail(f *os.File) (size int64, torn bool) {
	info, err := f.Stat()
	if err != nil || info.Size() == 0 {
		return 0, false
	}
	var last [1]byte
	_, err = f.ReadAt(last[:], info.Size()-1)
	return info.Size(), err != nil || last[0] != '\n'
}

// readLines returns the lines of a file that decode. A missing file has none.
func readLines[T any](path string) ([]T, error) {
	data, err := disk.ReadFile(path)
	var values []T
	for line := range bytes.Lines(data) {
		var value T
		if json.Unmarshal(line, &value) == nil {
			values = append(values, value)
		}
	}
	return values, ignoreMissing(err)
}

// touch makes an empty file whose time of change is now.
func touch(path string, now time.Time) error {
	if os.Chtimes(path, now, now) == nil {
		return nil
	}
	f, err := create(path, os.O_WRONLY)
	if err != nil {
		return err
	}
	return errors.Join(f.Close(), os.Chtimes(path, now, now))
}

// touched returns a file's time of change, or the zero time.
func touched(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// ignoreMissing forgives that a file was never written, or that another process removed it.
func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
