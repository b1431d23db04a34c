package gitx

import (
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// MatchGlob reports whether path, or a folder above it, matches pattern. The
// rules are those of .gitignore at the root: "*" stays within a folder, "**"
// crosses folders, and a pattern without a slash matches at any depth.
func MatchGlob(pattern, path string) bool {
	return gitignore.ParsePattern(pattern, nil).Match(strings.Split(path, "/"), false) == gitignore.Exclude
}
