package hooks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/disk"
)

// Replaying reports whether the commit being made repeats or joins earlier
// work: a pick of a rebase, a cherry-pick, a revert, a merge or a mailed patch.
// A commit made while a rebase stops for "edit" or "break" is new work, and so
// is the one after "git merge --squash".
//
// The answer holds in the message hooks. Git may clear its state before
// post-commit.
func Replaying(gitDir string) bool {
	has := func(name string) bool { return exists(filepath.Join(gitDir, name)) }
	if slices.ContainsFunc([]string{"rebase-apply", "CHERRY_PICK_HEAD", "REVERT_HEAD", "MERGE_HEAD"}, has) {
		return true
	}
	// A clean revert leaves no other sign, nor does a pick where refs are not files.
	if has("MERGE_MSG") && !has("SQUASH_MSG") {
		return true
	}
	return has("rebase-merge") && !stoppedForUser(filepath.Join(gitDir, "rebase-merge"))
}

func stoppedForUser(rebaseDir string) bool {
	done, _ := disk.ReadFile(filepath.Join(rebaseDir, "done")) // missing before the first step
	steps := strings.TrimSpace(string(done))
	verb, _, _ := strings.Cut(steps[strings.LastIndexByte(steps, '\n')+1:], " ")
	switch verb {
	case "break", "b":
		return true
	case "edit", "e":
		// Without this file the pick itself is unfinished.
		return exists(filepath.Join(rebaseDir, "amend"))
	}
	return false
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
