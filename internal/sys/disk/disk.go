// Package disk reads, renames and removes files that another program may have
// open: git, an editor, a virus scanner or another git-why. Elsewhere these are the
// functions of package os. Windows refuses them while such a file is in use, so
// there a file is opened in a way that hinders nobody, and a refusal is waited out.
package disk

import (
	"io/fs"
	"os"
)

// Open is [os.Open]. The file can be removed while it is open.
func Open(path string) (*os.File, error) { return open(path) }

// OpenFile is [os.OpenFile], for a file that is closed again at once.
func OpenFile(path string, flags int, mode fs.FileMode) (file *os.File, err error) {
	err = retry(func() error {
		file, err = os.OpenFile(path, flags, mode)
		return err
	})
	return file, err
}

// ReadFile is [os.ReadFile].
func ReadFile(path string) ([]byte, error) { return readFile(path) }

// Rename is [os.Rename].
func Rename(from, to string) error { return rename(from, to) }

// Remove is [os.Remove].
func Remove(path string) error {
	return retry(func() error { return os.Remove(path) })
}
