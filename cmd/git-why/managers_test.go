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

// TestHookManagers plays the scripts in testdata/managers beside the real husky,
// lefthook, pre-commit and Git LFS. It installs the first two, and needs the others.
func TestHookManagers(t *testing.T) {
	install := exec.CommandContext(t.Context(), filepath.Join("..", "..", ".ci", "install-managers"))
	install.Stderr = os.Stderr
	programs, err := install.Output()
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join("..", "..", "testdata", "managers")
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", strings.TrimSpace(string(programs))+string(os.PathListSeparator)+env.Getenv("PATH"))
			if err := os.CopyFS(filepath.Join(env.WorkDir, "scripts"), os.DirFS(filepath.Join(dir, "scripts"))); err != nil {
				return err
			}
			return isolate(env, t.TempDir())
		},
		Condition:           condition,
		Cmds:                scriptCommands(),
		RequireExplicitExec: true,
	})
}
