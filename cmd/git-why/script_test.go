package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare with")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"git-why": main})
}

// TestScript plays the scripts in testdata/script, whose README describes them.
func TestScript(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("..", "..", "testdata", "script"),
		Setup:               func(env *testscript.Env) error { return isolate(env, t.TempDir()) },
		Condition:           condition,
		Cmds:                scriptCommands(),
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
	})
}

// isolate gives a script its own home, outside its work folder. Testscript
// passes on PATH and little else, so nothing of git or of an agent leaks in.
func isolate(env *testscript.Env, home string) error {
	project, err := filepath.Abs(filepath.Join("..", ".."))
	if err != nil {
		return err
	}
	// Scripts put these into shell and JSON, where a backslash would be lost.
	for name, path := range map[string]string{"HOME": home, "PROJECT": project, "WORK": env.WorkDir, "TMPDIR": filepath.Join(env.WorkDir, ".tmp")} {
		env.Setenv(name, filepath.ToSlash(path))
	}
	env.Vars = append(env.Vars, "TZ=UTC", "LANG=C.UTF-8",
		"GIT_WHY_HOOK_BUDGET=1m", // so that no result depends on the machine's speed
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES="+filepath.Dir(env.WorkDir))
	// Under -race, a hook or a job could otherwise tell nobody, and every run would end with a pause.
	env.Setenv("GORACE", "atexit_sleep_ms=0 log_path="+filepath.Join(home, "race"))
	env.Defer(func() {
		if err := awaitJobs(env.WorkDir); err != nil {
			env.T().Fatal(err)
		}
		reportRaces(env.T(), home)
	})
	config := gittest.Config + "[core]\n\teditor = true\n"
	return os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(config), 0o600)
}

func reportRaces(t testscript.T, home string) {
	logs, _ := filepath.Glob(filepath.Join(home, "race.*")) // the pattern is well-formed
	for _, log := range logs {
		report, _ := os.ReadFile(log) // that there is one is enough to fail
		t.Fatal(string(report))
	}
}

// condition answers [git:2.45], which holds from that version of git on,
// [exists:PATH], [mounts], [case], and [root], for whom no file is read-only.
func condition(name string) (bool, error) {
	if name == "mounts" {
		return exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "none", os.TempDir()).Run() == nil, nil
	}
	if name == "case" {
		_, err := os.Stat("MAIN.GO")
		return err != nil, nil
	}
	if name == "root" {
		return os.Geteuid() == 0, nil
	}
	if path, ok := strings.CutPrefix(name, "exists:"); ok {
		_, err := os.Stat(path)
		return err == nil, nil
	}
	least, ok := strings.CutPrefix(name, "git:")
	if !ok {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	out, err := exec.Command("git", "version").Output()
	return slices.Compare(numbers(string(out)), numbers(least)) >= 0, err
}

func numbers(version string) []int {
	var all []int
	for _, digits := range strings.FieldsFunc(version, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(digits)
		all = append(all, n)
	}
	return all
}
