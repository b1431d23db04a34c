package gitx

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

// remembered returns a repository whose memo is in use.
func remembered(t *testing.T, dir string) *Repo {
	t.Helper()
	if !keepsMemo {
		t.Skip("no memo is kept on this system")
	}
	r, err := Open(t.Context(), dir)
	if err == nil {
		err = os.MkdirAll(filepath.Join(r.CommonDir, "why"), 0o777)
	}
	time.Sleep(30 * time.Millisecond) // until the files' timestamps can be trusted
	if err == nil {
		_, err = r.Config(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, ok := recall(r.GitDir); !ok {
		t.Fatal("nothing was remembered")
	}
	return r
}

func TestReopenAgreesWithGit(t *testing.T) {
	scratch := gittest.New(t)
	scratch.Write("a/b/file", "text\n")
	scratch.Commit("First")
	scratch.Git("worktree", "add", "-q", "linked")
	scratch.Git("init", "-q", "--bare", "a/bare")
	for _, folder := range []string{".", "a/b", "linked", "linked/a"} {
		dir := filepath.Join(scratch.Dir, folder)
		_ = os.RemoveAll(filepath.Join(scratch.Dir, ".git", "why"))
		_ = os.RemoveAll(filepath.Join(scratch.Dir, ".git", "worktrees", "linked", "why"))
		want := remembered(t, dir)
		if got, ok := reopen(dir); !ok || !cmp.Equal(want, got, cmpopts.IgnoreUnexported(Repo{})) {
			t.Errorf("in %s: got %+v (%t), want %+v", folder, got, ok, want)
		}
	}
	remembered(t, scratch.Dir)
	for _, folder := range []string{".git", ".git/refs", "a/bare/refs"} {
		if _, err := Open(t.Context(), filepath.Join(scratch.Dir, folder)); err == nil {
			t.Errorf("%s was opened as a work tree", folder)
		}
	}
}

func TestEveryChangeOfConfigurationIsSeen(t *testing.T) {
	scratch := gittest.New(t)
	scratch.Commit("First")
	scratch.Git("config", "include.path", "later")
	scratch.Git("config", "includeIf.onbranch:topic.path", "topic")
	scratch.Write(".git/topic", "[why]\n\tprobe = branch\n")
	for _, change := range []struct {
		want string
		make func()
	}{
		{"included", func() { scratch.Write(".git/later", "[why]\n\tprobe = included\n") }},
		{"branch", func() { scratch.Git("switch", "-qc", "topic") }},
		{"local", func() { scratch.Git("config", "why.probe", "local") }},
		{"variable", func() { t.Setenv("GIT_CONFIG_PARAMETERS", "'why.probe=variable'") }},
	} {
		r := remembered(t, scratch.Dir)
		change.make()
		if config, err := r.Config(t.Context()); err != nil || config.Get("why.probe") != change.want {
			t.Errorf("got %q (%v), want %q", config.Get("why.probe"), err, change.want)
		}
	}
}

func TestMemoHoldsInAnyOrderOfVariables(t *testing.T) {
	scratch := gittest.New(t)
	r := remembered(t, scratch.Dir)
	for _, name := range []string{"GIT_CONFIG_NOSYSTEM", "HOME"} {
		value := os.Getenv(name)
		t.Setenv(name, value) // to have it restored
		if err := errors.Join(os.Unsetenv(name), os.Setenv(name, value)); err != nil {
			t.Fatal(err)
		}
		if _, ok := recall(r.GitDir); !ok {
			t.Errorf("the memo is forgotten once %s comes last", name)
		}
	}
}

func TestMemoKeepsNoCredential(t *testing.T) {
	scratch := gittest.New(t)
	scratch.Git("config", "http.extraHeader", "Authorization: made-up")
	m, _ := recall(remembered(t, scratch.Dir).GitDir)
	for _, entry := range m.entries {
		if !isUsed(entry) {
			t.Errorf("it holds %q", entry)
		}
	}
}
