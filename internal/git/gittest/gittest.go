// Package gittest makes scratch repositories for tests, on real git and with a
// private home.
package gittest

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Main runs the tests of a package with a private home and a fixed identity,
// and without the variables by which git or a coding agent would leak in.
// Call it from TestMain.
func Main(m *testing.M) int {
	home, err := os.MkdirTemp("", "why-home-")
	if err == nil {
		defer func() { _ = os.RemoveAll(home) }()
		err = isolate(home)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return m.Run()
}

// Config is the global git configuration of a test.
const Config = `[user]
	name = Dev
	email = dev@example.com
[init]
	defaultBranch = main
[gc]
	auto = 0
[maintenance]
	auto = false
[advice]
	detachedHead = false
`

// Environment returns the variables that make home the private home of a test.
// Those with no value are to be unset.
func Environment(home string) map[string]string {
	env := map[string]string{}
	for _, item := range os.Environ() {
		name, _, _ := strings.Cut(item, "=")
		for _, prefix := range []string{"GIT_", "CLAUDE", "CODEX_", "GEMINI_", "COPILOT_", "CURSOR_", "OPENCODE", "AI_AGENT", "XDG_CONFIG_HOME"} {
			if strings.HasPrefix(name, prefix) {
				env[name] = ""
			}
		}
	}
	maps.Copy(env, map[string]string{"HOME": home, "GIT_CONFIG_NOSYSTEM": "1", "GIT_EDITOR": "true", "GIT_WHY_HOOK_BUDGET": "1m"})
	return env
}

func isolate(home string) error {
	for name, value := range Environment(home) {
		if value == "" {
			_ = os.Unsetenv(name) // cannot fail for a name that is set
		} else if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(Config), 0o600)
}

// Repo is a scratch repository. Its methods fail the test on any error.
type Repo struct {
	Dir string
	t   testing.TB
}

// New runs "git init" with options in a new folder.
func New(t testing.TB, options ...string) *Repo {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := &Repo{Dir: dir, t: t}
	r.Git(append([]string{"init", "-q"}, options...)...)
	return r
}

// Git runs git and returns its trimmed output.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(r.t.Context(), "git", args...)
	cmd.Dir, cmd.Stderr = r.Dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

// Write creates or replaces a file of the work tree.
func (r *Repo) Write(path, content string) {
	r.t.Helper()
	path = filepath.Join(r.Dir, path)
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = os.WriteFile(path, []byte(content), 0o666)
	}
	if err != nil {
		r.t.Fatal(err)
	}
}

// Read returns a file of the work tree.
func (r *Repo) Read(path string) string {
	r.t.Helper()
	data, err := os.ReadFile(filepath.Join(r.Dir, path))
	if err != nil {
		r.t.Fatal(err)
	}
	return string(data)
}

// Commit commits the whole work tree and returns the commit's id.
func (r *Repo) Commit(message string) string {
	r.t.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-q", "--allow-empty", "-m", message)
	return r.Git("rev-parse", "HEAD")
}

// Symlink makes a link, or skips the test where there are none. Windows needs a
// privilege for them, and Wine reports success but makes nothing.
func Symlink(t testing.TB, target, path string) {
	t.Helper()
	err := os.Symlink(target, path)
	if err == nil {
		_, err = os.Readlink(path)
	}
	if err != nil && runtime.GOOS == "windows" {
		t.Skipf("needs symlinks: %v", err)
	} else if err != nil {
		t.Fatal(err)
	}
}
