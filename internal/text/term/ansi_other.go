//go:build !windows

package term

import "os"

// EnableSequences reports whether the terminal f understands control
// sequences, and turns them on where that is needed.
func EnableSequences(*os.File) bool {
	name := os.Getenv("TERM")
	return name != "" && name != "dumb"
}
