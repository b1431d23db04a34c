package gitx

import (
	"fmt"
	"os"
	"path/filepath"
)

// refuseJujutsu returns an error if dir is in a Jujutsu workspace that has no
// ".git". Git would find no repository there or, worse, one further up.
func refuseJujutsu(dir string) error {
	if os.Getenv("GIT_DIR") != "" {
		return nil
	}
	if actual, err := filepath.EvalSymlinks(dir); err == nil {
		dir = actual
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return nil
		}
		repo, err := os.Stat(filepath.Join(dir, ".jj", "repo"))
		switch {
		case err != nil:
		case repo.IsDir():
			return fmt.Errorf(`%w: %q is a Jujutsu repository without a .git; run "jj git colocation enable" there`, ErrNoRepository, dir)
		default: // a file that names the first workspace
			return fmt.Errorf(`%w: %q is an added Jujutsu workspace, which has no .git; `+
				`change to the main one, and colocate that with "jj git colocation enable"`, ErrNoRepository, dir)
		}
	}
	return nil
}
