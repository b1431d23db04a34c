package agent

import (
	"slices"
	"strings"
)

// PatchedFiles returns the files that a patch names, in the form that begins
// with "*** Begin Patch". Several agents offer their models a tool for it.
func PatchedFiles(patch string) (paths []string) {
	for line := range strings.Lines(patch) {
		header, path, _ := strings.Cut(line, ": ")
		if slices.Contains([]string{"*** Add File", "*** Update File", "*** Delete File", "*** Move to"}, header) {
			paths = append(paths, strings.TrimSpace(path))
		}
	}
	return paths
}
