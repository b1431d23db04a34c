package main

import (
	"iter"
	"path/filepath"

	"github.com/gitwhy/git-why/internal/sys/proc"
)

// folders yields each process with its current folder, in the long form of its name.
func folders() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for pid, folder := range proc.Folders() {
			if long, err := filepath.EvalSymlinks(folder); err == nil && !yield(pid, long) {
				return
			}
		}
	}
}
