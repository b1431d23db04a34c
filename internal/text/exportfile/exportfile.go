// Package exportfile tells the decisions.md that git-why writes from a user's
// own file of that name.
package exportfile

import (
	"strings"

	"github.com/gitwhy/git-why/internal/text/textfile"
)

// Path is where the export is kept, from the root of the work tree.
const Path = "decisions.md"

// Signature opens the first paragraph of every export.
const Signature = "Written by git-why"

// Is reports whether the file at path, with this content, is the export, which
// is never the subject of a decision. With no content to go by, because the file
// is missing, empty or too large to read, the path decides.
func Is(path string, content []byte) bool {
	return path == Path && (len(content) == 0 || IsOurs(content))
}

// IsOurs reports whether git-why wrote content, wherever that is kept.
func IsOurs(content []byte) bool {
	for line := range strings.Lines(textfile.Decode(content[:min(len(content), 8<<10)])) {
		if strings.HasPrefix(line, "##") {
			break
		}
		if strings.HasPrefix(strings.TrimLeft(line, " \t"), Signature) {
			return true
		}
	}
	return false
}
