// Package gitx is the one door to git. No other package starts git or imports
// go-git. Git itself does discovery, configuration, refs and transport, so
// every kind of repository that the installed git can open works.
package gitx

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// ErrNoRepository is returned by [Open] outside the work tree of a repository.
var ErrNoRepository = errors.New("not in the work tree of a git repository")

// Repo locates a repository. It holds no other state and is safe for
// concurrent use. All of its paths are absolute.
type Repo struct {
	// Root is the top of the work tree, where every command runs.
	Root string
	// GitDir belongs to this work tree; CommonDir is shared by all of them.
	GitDir, CommonDir string
	// Prefix leads from Root to the folder that was opened, with a final
	// slash, or is empty.
	Prefix string

	env []string
}

// Open finds the repository that dir is in.
func Open(ctx context.Context, dir string) (*Repo, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(dir); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoRepository, err)
	}
	if err := refuseJujutsu(dir); err != nil {
		return nil, err
	}
	if r, ok := reopen(dir); ok {
		return r, nil
	}
	probe := Repo{Root: dir}
	out, err := probe.Run(ctx, "rev-parse", "--path-format=absolute",
		"--show-toplevel", "--git-dir", "--git-common-dir", "--show-prefix")
	if err != nil {
		return nil, explainOpen(dir, err)
	}
	lines := strings.SplitN(strings.TrimSuffix(string(out), "\n"), "\n", 4)
	if len(lines) != 4 || !filepath.IsAbs(lines[0]) {
		return nil, errors.New("cannot read what git says of this repository: git 2.39 or newer is needed")
	}
	r := &Repo{
		Root: filepath.Clean(lines[0]), GitDir: filepath.Clean(lines[1]), CommonDir: filepath.Clean(lines[2]),
		Prefix: lines[3],
	}
	if os.Getenv("GIT_DIR") != "" || os.Getenv("GIT_WORK_TREE") != "" {
		// Either may be relative to dir, and commands run in Root.
		r.env = []string{"GIT_DIR=" + r.GitDir, "GIT_WORK_TREE=" + r.Root}
	}
	return r, nil
}

func explainOpen(dir string, err error) error {
	text := err.Error()
	if strings.Contains(text, "not a git repository") || strings.Contains(text, "must be run in a work tree") {
		return fmt.Errorf("%w: %q; change to one, or run \"git init\"", ErrNoRepository, dir)
	}
	return err
}
