package transport

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Stamp returns a hash that changes when a remote-tracking branch of r does,
// and at some other times. It reads git's files, and starts no process.
func (r Remote) Stamp() []byte {
	h, dir := sha256.New(), r.reader.Git.CommonDir
	_, _ = fmt.Fprintln(h, r.tracking) // a hash takes everything
	add := func(path string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path) // a folder or a missing file adds only its name
		_, err := fmt.Fprintln(h, path, string(data))
		return err
	}
	if r.tracking != "" {
		_ = filepath.WalkDir(filepath.Join(dir, filepath.FromSlash(r.tracking)), add)
	}
	_ = add(filepath.Join(dir, "reftable", "tables.list"), nil, nil)
	if packed, err := os.Stat(filepath.Join(dir, "packed-refs")); err == nil {
		_, _ = fmt.Fprintln(h, packed.Size(), packed.ModTime().UnixNano())
	}
	return h.Sum(nil)
}
