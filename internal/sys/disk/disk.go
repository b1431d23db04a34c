// Package disk reads, renames and removes files that another program may have
// open: git, an editor, a virus scanner or another git-why. Elsewhere these are the
// functions of package os. Windows refuses them while such a file is in use, so
// there a file is opened in a way that hinders nobody, and a refusal is waited out.
package disk

import "os"

// Open is [os.Open]. The file can be removed while it is open.
func Open(path string) (*os.File, error) { return open(path) }

// ReadFile is [os.ReadFile].
func ReadFile(path string) ([]byte, error) { return readFile(path) }

// Rename is [os.Rename].
func Rename(from, to string) error { return rename(from, to) }

// Remove is [os.Remove].
func Remove(path string) error { return remove(path) }
