//go:build e2e

package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestRewriters plays the scripts in testdata/rewriters with the real Jujutsu and
// git filter-repo, which rewrite history without running a hook.
func TestRewriters(t *testing.T) {
	for _, program := range []string{"jj", "git-filter-repo"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Fatalf("%v; .ci/install-tools installs it", err)
		}
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("..", "..", "testdata", "rewriters"),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "JJ_USER=Dev", "JJ_EMAIL=dev@example.com", "JJ_EDITOR=true")
			return isolate(env, t.TempDir())
		},
		Condition:           condition,
		Cmds:                scriptCommands(),
		RequireExplicitExec: true,
	})
}
