//go:build e2e

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// install runs a script of .ci, and returns the folder of the programs that it brings.
func install(t *testing.T, script string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), filepath.Join("..", "..", ".ci", script))
	cmd.Stderr = os.Stderr
	programs, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(programs))
}

// playWith plays the scripts in a folder of testdata, with further programs on PATH.
func playWith(t *testing.T, folder, programs string, setup func(*testscript.Env) error) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("..", "..", "testdata", folder),
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", programs+string(os.PathListSeparator)+env.Getenv("PATH"))
			if err := isolate(env, t.TempDir()); err != nil {
				return err
			}
			return setup(env)
		},
		Condition:           condition,
		Cmds:                scriptCommands(),
		RequireExplicitExec: true,
	})
}

// TestHookManagers plays the scripts in testdata/managers beside the real husky,
// lefthook, pre-commit and Git LFS. It installs the first two, and needs the others.
func TestHookManagers(t *testing.T) {
	playWith(t, "managers", install(t, "install-managers"), func(env *testscript.Env) error {
		return os.CopyFS(filepath.Join(env.WorkDir, "scripts"), os.DirFS(filepath.Join("..", "..", "testdata", "managers", "scripts")))
	})
}

// TestReleaseTools has the real commitlint, semantic-release and git-cliff read our commit messages.
func TestReleaseTools(t *testing.T) {
	programs := install(t, "install-release-tools")
	playWith(t, "release-tools", programs, func(env *testscript.Env) error {
		return os.Symlink(filepath.Dir(programs), filepath.Join(env.WorkDir, "node_modules"))
	})
}
