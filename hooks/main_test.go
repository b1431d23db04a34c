package hooks_test

import (
	"context"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/hooks"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/trailer"
)

// TestMain also serves as the program that the shims call.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "hook" {
		if err := serveHook(os.Args[2], os.Args[3:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
		return
	}
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	os.Exit(gittest.Main(m))
}

// serveHook logs the call, keeps the stamp as the SDK does, and stamps the text
// of the pending file on a new commit.
func serveHook(name string, args []string) error {
	ctx := context.Background()
	repo, err := gitx.Open(ctx, ".")
	if err != nil {
		return err
	}
	input, _ := io.ReadAll(os.Stdin)
	log, err := os.OpenFile(filepath.Join(repo.CommonDir, "calls"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	defer log.Close()
	fmt.Fprintln(log, name+strings.Repeat("<", strings.Count(string(input), "\n")))
	if name == "post-commit" {
		return settle(repo.GitDir)
	}
	text, _ := os.ReadFile(filepath.Join(repo.GitDir, "why", "pending", "text"))
	if !strings.HasSuffix(name, "-msg") || len(text) == 0 || hooks.Replaying(repo.GitDir) {
		return nil
	}
	config, err := repo.Config(ctx)
	if err != nil {
		return err
	}
	return hooks.EditMessage(ctx, repo, config, name, args, func(message string) (string, error) {
		var record decision.Record
		record.ID, record.Text = "abcdefghjk", string(text)
		return trailer.Append(message, []decision.Record{record}), nil
	})
}

func settle(gitDir string) error {
	if err := os.MkdirAll(filepath.Join(gitDir, "why"), 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(gitDir, "why", "settled"), nil, 0o666)
}

// clone is a scratch repository with one commit.
type clone struct {
	*gittest.Repo
	t *testing.T
}

func newClone(t *testing.T, options ...string) clone {
	t.Parallel()
	c := clone{gittest.New(t, options...), t}
	c.Write("file", "one\n")
	c.Commit("First")
	c.sh(`mkdir .git/why && : >.git/why/settled && touch -t 209901010000 .git/why/settled`)
	return c
}

func (c clone) open() (context.Context, *gitx.Repo, gitx.Config) {
	c.t.Helper()
	repo, err := gitx.Open(c.t.Context(), c.Dir)
	c.must(err)
	config, err := repo.Config(c.t.Context())
	c.must(err)
	return c.t.Context(), repo, config
}

func (c clone) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c clone) apply(plan hooks.Plan) {
	c.t.Helper()
	for _, change := range plan.Changes {
		c.must(change.Apply())
	}
	for _, s := range plan.Settings {
		if s.Value == "" {
			c.Git("config", "--unset", s.Key)
		} else {
			c.Git("config", s.Key, s.Value)
		}
	}
}

func (c clone) plan() hooks.Plan {
	program, err := os.Executable()
	c.must(err)
	ctx, repo, config := c.open()
	return hooks.Install(ctx, repo, config, program)
}

func (c clone) install()   { c.t.Helper(); c.apply(c.plan()) }
func (c clone) uninstall() { c.t.Helper(); c.apply(hooks.Uninstall(c.open())) }

func (c clone) inspect(name string) hooks.Hook {
	for _, h := range hooks.Inspect(c.open()) {
		if h.Name == name {
			return h
		}
	}
	return hooks.Hook{}
}

func (c clone) try(script string) (string, error) {
	if runtime.GOOS == "windows" && (strings.Contains(script, "ln -s") || strings.Contains(script, "chmod -x")) {
		c.t.Skip("the shell makes no links, and files have no modes")
	}
	cmd := exec.CommandContext(c.t.Context(), "sh", "-ec", script)
	cmd.Dir = c.Dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (c clone) sh(script string) string {
	c.t.Helper()
	out, err := c.try(script)
	if err != nil {
		c.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return out
}

func (c clone) hook(name, script string) {
	c.Write(".git/hooks/"+name, script)
	c.must(os.Chmod(filepath.Join(c.Dir, ".git/hooks", name), 0o755))
}

func (c clone) pend() { c.Write(".git/why/pending/text", "Choose é") }

// calls returns the hooks that have started the program since it was last asked,
// each with a "<" for every line of input.
func (c clone) calls() string {
	return strings.Join(strings.Fields(c.sh(`touch .git/calls; cat .git/calls; rm .git/calls`)), " ")
}

// snapshot describes the configuration and every file that has to do with hooks.
func (c clone) snapshot() map[string]string {
	files := map[string]string{"config": c.Read(".git/config")}
	c.must(filepath.WalkDir(filepath.Join(c.Dir, ".git"), func(path string, entry fs.DirEntry, err error) error {
		if name := strings.TrimPrefix(path, c.Dir); err == nil && strings.Contains(name, "hooks") {
			info, _ := entry.Info()
			text, notLink := os.Readlink(path)
			if notLink != nil {
				content, _ := os.ReadFile(path)
				text = string(content)
			}
			files[name] = info.Mode().String() + " " + text
		}
		return err
	}))
	return files
}

func equal[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func gitIsAtLeast(minor int) bool {
	var major, actual int
	out, _ := exec.Command("git", "version").Output()
	_, _ = fmt.Sscanf(string(out), "git version %d.%d", &major, &actual)
	return major > 2 || actual >= minor
}
