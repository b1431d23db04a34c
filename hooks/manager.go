package hooks

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// Advice says how to call git-why from a hook that it must not write to.
type Advice struct {
	// Owner says whose the hook is, as in "husky generates the hooks".
	Owner string
	// Line belongs in File. Both are empty if there is no such place.
	File, Line string
	// How says where in the file. With no file, it is the command to run.
	How string
}

// claim is someone else's hold on a hook.
type claim struct {
	Advice
	// sources are the files in which the lines count.
	sources []string
}

// claimOn returns nil if we may write the hook in the active folder.
func claimOn(repo *gitx.Repo, active folder, hook string) *claim {
	path := active.path(hook)
	switch {
	case active == "":
		return &claim{Advice: Advice{Owner: "core.hooksPath turns hooks off", How: "git config --unset core.hooksPath"}}
	case bytes.Contains(readText(path), []byte("call_lefthook")):
		return lefthookClaim(repo.Root, hook)
	case active.inside(repo.CommonDir):
		return nil
	case filepath.Base(string(active)) == "_":
		return scriptClaim("husky generates the hooks", filepath.Join(string(active), "..", hook), hook, "as the first line")
	}
	owner := "other repositories may share the hooks folder"
	if active.inside(repo.Root) {
		owner = "the hooks folder is part of the work tree"
	}
	return scriptClaim(owner, path, hook, `below "#!/bin/sh", and make the file executable`)
}

// scriptClaim wants our line first: as the last, it would hide the exit status
// of the line above.
func scriptClaim(owner, file, hook, how string) *claim {
	line := fmt.Sprintf(`git-why hook %s "$@" 2>/dev/null || true`, hook)
	if hook == prePush {
		line = strings.Replace(line, "2>", "</dev/null 2>", 1) // the lines below need the input
	}
	return &claim{Advice{Owner: owner, File: file, Line: line, How: how}, []string{file}}
}

func lefthookClaim(root, hook string) *claim {
	command := fmt.Sprintf(`run: "git-why hook %s {0} 2>/dev/null || true"`, hook)
	if readsInput(hook) {
		command += ", use_stdin: true"
	}
	c := &claim{Advice: Advice{
		Owner: "lefthook generates the hooks", File: filepath.Join(root, "lefthook-local.yml"),
		Line: hook + ": {commands: {git-why: {" + command + "}}}", How: "at the top level",
	}}
	for _, pattern := range []string{"lefthook*.*", ".lefthook*.*", ".config/lefthook*.*"} {
		found, _ := fs.Glob(os.DirFS(root), pattern) // the patterns are valid
		for _, name := range found {
			c.sources = append(c.sources, filepath.Join(root, name))
		}
	}
	return c
}

// met reports whether the lines have been added.
func (c *claim) met(hook string) bool {
	return slices.ContainsFunc(c.sources, func(path string) bool { return callsUs(readText(path), hook) })
}

// callsUs reports whether a line of a script, other than a comment, runs our hook.
func callsUs(content []byte, hook string) bool {
	for line := range strings.Lines(string(content)) {
		line = strings.Join(strings.Fields(line), " ")
		if !strings.HasPrefix(line, "#") && strings.Contains(line, "why hook "+hook) {
			return true
		}
	}
	return false
}

// prefersConfig reports whether a tool would fight us for the hook's file:
// lefthook takes any hook that is added to its settings, and "git lfs install"
// fails on a file that it did not write.
func prefersConfig(repo *gitx.Repo, active folder, hook string) bool {
	return exists(filepath.Join(repo.CommonDir, "info", "lefthook.checksum")) ||
		bytes.Contains(readText(active.path(hook)), []byte("git lfs "+hook))
}
