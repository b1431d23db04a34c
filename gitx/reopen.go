package gitx

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/disk"
)

// reopen finds the work tree above dir without git, if git has opened that very
// one before and nothing has changed that could make it answer otherwise.
func reopen(dir string) (*Repo, bool) {
	redirected := slices.ContainsFunc([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_CEILING_DIRECTORIES"},
		func(name string) bool { return os.Getenv(name) != "" })
	dir, err := filepath.EvalSymlinks(dir)
	if redirected || err != nil {
		return nil, false
	}
	root, gitDir := nearest(dir)
	if gitDir == "" {
		return nil, false
	}
	m, ok := recall(gitDir)
	r := &Repo{Root: root, GitDir: gitDir, CommonDir: m.commonDir}
	if dir != root {
		r.Prefix = filepath.ToSlash(strings.TrimPrefix(dir[len(root):], string(filepath.Separator))) + "/"
	}
	return r, ok && m.root == root
}

// nearest returns the first folder from dir upwards that has a ".git", and where
// that leads. It gives up at a folder that may itself be a git dir.
func nearest(dir string) (root, gitDir string) {
	for root = dir; ; root = filepath.Dir(root) {
		gitDir = filepath.Join(root, ".git")
		if info, err := os.Lstat(gitDir); err == nil && info.IsDir() {
			return root, gitDir
		} else if err == nil {
			link, _ := disk.ReadFile(gitDir) // what cannot be read leads nowhere
			if target, ok := strings.CutPrefix(strings.TrimSpace(string(link)), "gitdir: "); ok {
				return root, absolute(root, target)
			}
			return "", ""
		}
		if _, err := os.Lstat(filepath.Join(root, "HEAD")); err == nil || root == filepath.Dir(root) {
			return "", ""
		}
	}
}
