package history

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// tipPrefixes are where the refs are that keep commits in use.
var tipPrefixes = []string{"refs/heads/", "refs/remotes/", "refs/tags/"}

// Tips maps the full names of branches, remote branches and tags to their
// objects. As a rule it starts no process.
func (r *Reader) Tips(ctx context.Context, refs Refs) (map[string]string, error) {
	if tips, ok := readTipFiles(refs.looseDir); ok {
		return tips, nil
	}
	out, err := r.Git.Run(ctx, append([]string{"for-each-ref", "--format=%(objectname) %(refname)"}, tipPrefixes...)...)
	tips := map[string]string{}
	addTips(tips, string(out))
	return tips, err
}

func readTipFiles(dir string) (map[string]string, bool) {
	if dir == "" {
		return nil, false
	}
	f := refFiles{dir: dir, values: map[string]string{}}
	for _, prefix := range tipPrefixes {
		f.readFolder(strings.TrimSuffix(prefix, "/"), true)
	}
	packed, err := disk.ReadFile(filepath.Join(dir, "packed-refs"))
	addTips(f.values, string(packed))
	maps.DeleteFunc(f.values, func(_, value string) bool { return !isID(value) })
	return f.values, !f.unusual && (err == nil || errors.Is(err, fs.ErrNotExist))
}

// addTips reads lines of an id and a name. A name that is there already stays.
func addTips(tips map[string]string, text string) {
	for line := range strings.Lines(text) {
		id, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		isTip := slices.ContainsFunc(tipPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		if isTip && tips[name] == "" {
			tips[name] = id
		}
	}
}

// Stashes returns the commits of the stash, the latest first.
func (r *Reader) Stashes(ctx context.Context) ([]string, error) {
	latest, err := r.AllStored([]string{"refs/stash"})
	if err != nil || latest[0].ID == "" {
		return nil, err
	}
	stamp := latest[0].ID + StashStamp(r.Git)
	if stamp == r.stashStamp {
		return slices.Clone(r.stashes), nil
	}
	moves, err := r.Reflog(ctx, "refs/stash")
	if err != nil || len(moves) == 0 {
		return []string{latest[0].ID}, err
	}
	r.stashStamp = stamp
	r.stashes = lists.Map(moves, func(m Move) string { return m.Commit })
	return slices.Clone(r.stashes), nil
}

// CommonAncestor returns the newest commit that all of commits reach, or "".
func (r *Reader) CommonAncestor(ctx context.Context, commits []string) (string, error) {
	if len(commits) <= 1 {
		return strings.Join(commits, ""), nil
	}
	out, err := r.Git.Run(ctx, append([]string{"merge-base", "--octopus"}, commits...)...)
	if gitx.ExitCode(err) == 1 {
		return "", nil
	}
	return strings.TrimSpace(string(out)), err
}

// WorkTreeOf returns the root of the linked work tree with this git dir, or ""
// if its folder is gone.
func WorkTreeOf(gitDir string) string {
	link := readRefFile(gitDir, "gitdir")
	if link != "" && !filepath.IsAbs(link) {
		link = filepath.Join(gitDir, link)
	}
	if _, err := os.Lstat(link); err != nil {
		return ""
	}
	return filepath.Dir(link)
}

// WorkTreeHeads returns the commits at which work trees have a detached HEAD.
func WorkTreeHeads(git *gitx.Repo) []string {
	heads := []string{readRefFile(git.CommonDir, "HEAD")}
	trees, _ := os.ReadDir(filepath.Join(git.CommonDir, "worktrees")) // no folder, no work trees
	for _, tree := range trees {
		heads = append(heads, readRefFile(git.CommonDir, "worktrees/"+tree.Name()+"/HEAD"))
	}
	return slices.DeleteFunc(heads, func(head string) bool { return !isID(head) })
}

// StashStamp changes with the stash, and takes no process.
func StashStamp(git *gitx.Repo) string {
	return readRefFile(git.CommonDir, "logs/refs/stash") + readRefFile(git.CommonDir, "reftable/tables.list")
}
