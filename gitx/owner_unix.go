//go:build unix

package gitx

import (
	"io/fs"
	"os"
	"syscall"
)

const keepsMemo = true

// isOurs keeps another user's file from standing in for git's own checks.
func isOurs(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && info.Mode().IsRegular() && int(stat.Uid) == os.Geteuid()
}

// identity changes when a file is replaced, as git does to its configuration.
func identity(info fs.FileInfo) uint64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return stat.Ino
	}
	return 0
}
