//go:build !unix

package gitx

import "io/fs"

// isOurs cannot tell here, so git is asked every time.
func isOurs(fs.FileInfo) bool { return false }

func identity(fs.FileInfo) uint64 { return 0 }
