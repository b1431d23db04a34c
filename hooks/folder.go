package hooks

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

const (
	// keptSuffix makes the name of the folder that holds the hooks whose place
	// we took from the name of the hooks folder.
	keptSuffix = ".before-why"
	// scriptFolder, in the common git dir, holds the shims that git's
	// configuration runs.
	scriptFolder = "why/hooks"
)

// folder is the path of a folder of hooks.
type folder string

// activeFolder returns the folder in which git looks for hooks, or "" if they
// are turned off.
func activeFolder(ctx context.Context, repo *gitx.Repo, config gitx.Config) folder {
	values := config["core.hookspath"]
	values = values[:max(0, len(values)-overridesInEnvironment("core.hookspath"))]
	if len(values) == 0 {
		return defaultFolder(repo)
	}
	path := values[len(values)-1]
	if path == "" || path == "/dev/null" || strings.EqualFold(path, os.DevNull) {
		return ""
	}
	if home := os.Getenv("HOME"); home != "" && strings.HasPrefix(path, "~/") {
		path = filepath.Join(home, path[2:])
	} else if strings.HasPrefix(path, "~") || strings.HasPrefix(path, "%(prefix)/") || strings.HasPrefix(path, ":(optional)") {
		return expandedFolder(ctx, repo, path)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(repo.Root, path)
	}
	return folder(filepath.Clean(path))
}

// expandedFolder asks git for a core.hooksPath that only git can expand.
func expandedFolder(ctx context.Context, repo *gitx.Repo, hooksPath string) folder {
	out, err := repo.Run(ctx, "-c", "core.hooksPath="+hooksPath, "rev-parse", "--path-format=absolute", "--git-path", "hooks")
	if err != nil {
		return "" // git runs no hook from a path that it cannot expand
	}
	return folder(filepath.Clean(strings.TrimSuffix(string(out), "\n")))
}

func defaultFolder(repo *gitx.Repo) folder { return folder(filepath.Join(repo.CommonDir, "hooks")) }

// overridesInEnvironment counts the last values of key, which come from "git
// -c" or from the environment. They do not say how the repository is set up:
// an agent's shell, for one, turns hooks off that way.
func overridesInEnvironment(key string) int {
	count := strings.Count(strings.ToLower(os.Getenv("GIT_CONFIG_PARAMETERS")), "'"+key)
	total, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT")) // git has checked it
	for i := range total {
		if strings.EqualFold(os.Getenv("GIT_CONFIG_KEY_"+strconv.Itoa(i)), key) {
			count++
		}
	}
	return count
}

// inside reports whether the folder, with links followed, lies under parent.
func (f folder) inside(parent string) bool {
	path, err := filepath.EvalSymlinks(string(f))
	if err != nil {
		if exists(string(f)) {
			return false
		}
		path = string(f)
	}
	relative, err := filepath.Rel(parent, path)
	return err == nil && relative != "." && filepath.IsLocal(relative)
}

func (f folder) path(name string) string { return filepath.Join(string(f), name) }
func (f folder) kept() folder            { return f + keptSuffix }

// keeps reports whether the kept folder holds a hook whose place we took. Its
// pre-commit may be just a link that gives another such hook its old neighbour.
func (f folder) keeps(hook string) bool {
	target, err := os.Readlink(f.kept().path(hook))
	switch {
	case hook != preCommit:
		return exists(f.kept().path(hook))
	case err != nil:
		return exists(f.kept().path(hook)) && !isCopy(f.kept().path(hook), f.path(hook))
	}
	return filepath.ToSlash(target) != "../"+filepath.Base(string(f))+"/"+hook && len(f.copies(hook)) > 0
}

// isCopy knows what "ln -s" leaves in place of a link in Git for Windows.
func isCopy(path, original string) bool {
	entries, err := os.ReadDir(path)
	if err != nil {
		content := readText(path)
		return content != nil && exists(original) && bytes.Equal(content, readText(original))
	}
	return exists(original) && !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return !isCopy(filepath.Join(path, entry.Name()), filepath.Join(original, entry.Name()))
	})
}

// list returns the names in the folder, without git's samples.
func (f folder) list() []string {
	entries, _ := os.ReadDir(string(f)) // a missing folder holds no hooks
	var found []string
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".sample") {
			found = append(found, entry.Name())
		}
	}
	return found
}

// script returns the named file if it holds our block. A link to one does not count.
func (f folder) script(name string) (script, bool) {
	if info, err := os.Lstat(f.path(name)); err != nil || !info.Mode().IsRegular() {
		return script{}, false
	}
	s, ok := parseScript(readText(f.path(name)))
	return s, ok && slices.Contains(allNames(), s.hook)
}

// copies returns the files that hold the block for hook. Other tools rename a
// hook that is in their way.
func (f folder) copies(hook string) []string {
	return slices.DeleteFunc(f.list(), func(name string) bool {
		if !strings.Contains(name, hook) {
			return true
		}
		s, ok := f.script(name)
		return !ok || s.hook != hook
	})
}

// slot returns the name of the file that is, or should be, our shim for hook.
// Where another tool's hook calls a file of its choosing, that is the one.
func (f folder) slot(hook string) string {
	if _, ours := f.script(hook); ours {
		return hook
	}
	content := readText(f.path(hook))
	if bytes.Contains(content, []byte("File generated by pre-commit")) {
		return hook + ".legacy"
	}
	if len(content) > 0 {
		for _, name := range f.copies(hook) {
			if bytes.Contains(content, []byte(name)) {
				return name
			}
		}
	}
	return hook
}

// readText returns a small regular file, or nil. A hook may be a large program.
func readText(path string) []byte {
	const largest = 1 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	content, _ := disk.ReadFile(path) // what cannot be read is not ours
	return content
}

func executable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && (info.Mode()&0o111 != 0 || runtime.GOOS == "windows")
}
