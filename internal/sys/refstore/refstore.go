// Package refstore tells whether a repository's refs can be read without git.
package refstore

import (
	"os"
	"path/filepath"
)

// InFiles reports whether the refs are loose and packed files under commonDir.
// They are not in a reftable, nor where extensions.refStorage or
// GIT_REFERENCE_BACKEND puts them elsewhere. Git marks the first two by a
// plain file in place of refs/heads.
func InFiles(commonDir string) bool {
	heads, err := os.Stat(filepath.Join(commonDir, "refs", "heads"))
	_, noReftable := os.Stat(filepath.Join(commonDir, "reftable"))
	return os.Getenv("GIT_REFERENCE_BACKEND") == "" && err == nil && heads.IsDir() && noReftable != nil
}
