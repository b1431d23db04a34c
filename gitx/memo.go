package gitx

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/sys/refstore"
)

// memo is what git last said of a work tree's location and configuration. Both
// follow from a few files and variables, and are reused while those stay as they
// were, which saves the two processes that would start every command.
type memo struct {
	root, gitDir, commonDir string
	// watched lists the files of configuration, also those that might come to
	// exist. stamp sums up their state and the environment.
	watched []string
	stamp   string
	// entries holds "key\nvalue" for each setting.
	entries []string
}

func (m *memo) describe(c *cache.Codec) {
	c.Text(&m.root, &m.commonDir, &m.stamp)
	c.Texts(&m.watched, &m.entries)
}

// memoLifetime bounds the effect of what is not watched, such as another git.
const memoLifetime = 10 * time.Minute

// memoPath lies in the cache, so the memo can be deleted at any time.
func memoPath(gitDir string) string { return filepath.Join(gitDir, "why", "cache", "git") }

// recall returns the memo in gitDir, if it is whole, ours and still true.
func recall(gitDir string) (m memo, ok bool) {
	info, err := os.Lstat(memoPath(gitDir))
	if err != nil || !isOurs(info) || time.Since(info.ModTime()).Abs() > memoLifetime {
		return m, false
	}
	m.gitDir = gitDir
	if !cache.File(memoPath(gitDir)).Get(gitDir, m.describe) {
		return m, false
	}
	now, _ := stamp(m.watched, time.Now())
	return m, now == m.stamp
}

// remember stores what git said, having been asked at the time given.
func (r *Repo) remember(asked time.Time, origins, entries []string) {
	if !keepsMemo {
		return
	}
	watched := slices.Concat(origins, usualFiles(r), includedFiles(r, origins, entries))
	slices.Sort(watched)
	watched = slices.Compact(watched)
	stamp, settled := stamp(watched, asked)
	if _, err := os.Stat(filepath.Join(r.CommonDir, "why")); err != nil || !settled || r.env != nil {
		return
	}
	if slices.ContainsFunc(entries, dependsOnBranch) && !refstore.InFiles(r.CommonDir) {
		return // no file tells of a switch
	}
	kept := slices.DeleteFunc(slices.Clone(entries), func(entry string) bool { return !isUsed(entry) })
	m := memo{root: r.Root, commonDir: r.CommonDir, watched: watched, stamp: stamp, entries: kept}
	_ = cache.File(memoPath(r.GitDir)).Put(r.GitDir, m.describe) // git can be asked again
}

// stamp reports false if a file is so new that a change after the time given
// might not show in its timestamp.
func stamp(files []string, since time.Time) (sum string, settled bool) {
	h, settled := sha256.New(), true
	// A hook's shell hands on the variables in an order of its own.
	for _, variable := range slices.Sorted(slices.Values(os.Environ())) {
		begins := func(prefix string) bool { return strings.HasPrefix(variable, prefix) }
		if slices.ContainsFunc([]string{"GIT_CONFIG_", "GIT_REFERENCE_BACKEND=", "HOME=", "XDG_CONFIG_HOME="}, begins) {
			fmt.Fprintln(h, variable)
		}
	}
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			fmt.Fprintln(h, file, info.Size(), info.ModTime().UnixNano(), identity(info))
			tick := 20 * time.Millisecond
			if info.ModTime().Nanosecond() == 0 {
				tick = 2 * time.Second
			}
			settled = settled && since.Sub(info.ModTime()) > tick
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil)), settled
}

func usualFiles(r *Repo) []string {
	home := os.Getenv("HOME")
	return []string{
		cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"),
		cmp.Or(os.Getenv("GIT_CONFIG_GLOBAL"), filepath.Join(home, ".gitconfig")),
		filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "config"),
		filepath.Join(r.CommonDir, "config"), filepath.Join(r.GitDir, "config.worktree"), filepath.Join(r.GitDir, "commondir"),
	}
}

// includedFiles lists every file that an include may name, whether it applies or not.
func includedFiles(r *Repo, origins, entries []string) (files []string) {
	for _, entry := range entries {
		key, path, _ := strings.Cut(entry, "\n")
		if !strings.HasPrefix(key, "include") {
			continue
		}
		if dependsOnBranch(entry) {
			files = append(files, filepath.Join(r.GitDir, "HEAD"))
		}
		if rest, ok := strings.CutPrefix(path, "~/"); ok {
			path = filepath.Join(os.Getenv("HOME"), rest)
		}
		for _, origin := range origins {
			files = append(files, absolute(filepath.Dir(origin), path))
		}
	}
	return files
}

func dependsOnBranch(entry string) bool { return strings.HasPrefix(entry, "includeif.onbranch:") }

func absolute(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}
