//go:build !unix

package gitx

import "io/fs"

// keepsMemo is off, as isOurs cannot tell here. So git is asked every time.
const keepsMemo = false

func isOurs(fs.FileInfo) bool { return false }

func identity(fs.FileInfo) uint64 { return 0 }
