//go:build unix

package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

// world is a server, the hosting service's own clone, and three users' clones.
type world struct {
	*rand.Rand
	t             *testing.T
	root          string
	clock         int64
	origin, forge *clone
	clones        []*clone
	made, unused  []int // the decisions so far, in order, and the others
	pushed        []int // those whose lines have ever reached the server
	serial        int
	transcript    strings.Builder
}

// clone is a work tree and what its user is up to.
type clone struct {
	*world
	name, branch string
	// dirty is set while the work tree has changes, and visited once it has had any.
	dirty, visited bool
	// mixed is set while not all of these changes are lines just as they were recorded here.
	mixed bool
	// own counts the commits at the tip that may be rewritten.
	own int
	// skew is how wrong the user's clock is.
	skew int64
	// hooks says how the present move runs them.
	hooks hookMode
	// unhooked is set once a commit was made here without them.
	unhooked bool
	// stashes counts the entries of the stash, and topics names the unmerged branches.
	stashes int
	topics  []string
	// hasAside is set once there has been a stash or a side branch.
	hasAside bool
	// aside holds the decisions that were stashed or abandoned, and so may be listed as pending.
	aside []int
}

type hookMode int

const (
	hooksAtOnce hookMode = iota
	hooksInJobs
	hooksOff
)

func newWorld(t *testing.T, seed int) *world {
	w := &world{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), t: t, root: fastTempDir(t), clock: 1_700_000_000}
	w.origin = &clone{world: w, name: "origin.git"}
	w.forge = &clone{world: w, name: "forge"}
	for i, name := range []string{"a", "b", "c"} {
		w.clones = append(w.clones, &clone{world: w, name: name, branch: []string{"main", name, name}[i]})
	}
	w.unused = w.Perm(decisionCount)
	t.Cleanup(func() {
		w.await()
		if t.Failed() && seed > 0 {
			t.Logf("what was played:\n%s", &w.transcript)
		}
		if t.Failed() && seed > 0 && *keepIn != "" {
			w.must(os.CopyFS(filepath.Join(*keepIn, t.Name()), os.DirFS(w.root)))
		}
	})
	return w
}

// fastTempDir returns a folder in memory, if there is one where hooks can run.
func fastTempDir(t *testing.T) string {
	dir, err := os.MkdirTemp("/dev/shm", "why-model-")
	if err != nil {
		return t.TempDir()
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	const mayRun = 1
	probe := filepath.Join(dir, ".probe")
	if os.WriteFile(probe, nil, 0o700) != nil || syscall.Access(probe, mayRun) != nil || os.Remove(probe) != nil {
		return t.TempDir()
	}
	return dir
}

// enterHome gives this process a private home, with the program on its PATH. That is
// built as a release is, which starts sooner than the test's own binary.
func enterHome(t *testing.T) {
	home := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-o", home, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, value := range gittest.Environment(home) {
		t.Setenv(name, value)
		if value == "" {
			_ = os.Unsetenv(name) // Setenv puts it back in the end
		}
	}
	t.Setenv("PATH", home+string(os.PathListSeparator)+os.Getenv("PATH"))
	// The model renames no file, but git would take two with the same boilerplate for a rename.
	config := gittest.Config + "[merge]\n\trenames = false\n\tconflictStyle = diff3\n[core]\n\tfsync = none\n\tcompression = 0\n[receive]\n\tautogc = false\n"
	if err := os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
}

// pristine builds the world that every sequence starts from, and returns its folder.
func pristine(t *testing.T) string {
	enterHome(t)
	w := newWorld(t, 0)
	top := &clone{world: w, name: "."}
	top.git("init", "-q", "--template=", "--bare", w.origin.name)
	top.git("init", "-q", "--template=", w.forge.name)
	w.forge.write(code{})
	w.forge.writeFile(".gitattributes", "/decisions.md merge=union\n")
	w.forge.git("add", "-A")
	w.forge.git("commit", "-qm", "Start")
	w.forge.git("remote", "add", "origin", "../origin.git")
	w.forge.git("push", "-q", "origin", "main")
	for _, c := range w.clones {
		top.git("clone", "-q", "--template=", w.origin.name, c.name)
		c.git("remote", "set-url", "origin", "../origin.git")
		c.git("why", "init", "--yes", "--no-agents")
		c.git("reset", "-q", "--hard")
		c.git("switch", "-qC", c.branch, "origin/main")
	}
	w.await()
	return w.root
}

// enter returns a copy of the pristine world, with a setting of why.trailers.
func enter(t *testing.T, pristine string, seed int) *world {
	w := newWorld(t, seed)
	w.must(os.CopyFS(w.root, os.DirFS(pristine)))
	trailers := pick(w, "full", "full", "short", "off")
	w.logf("why.trailers=%s", trailers)
	for _, c := range w.clones {
		c.writeFile(".git/config", c.readFile(".git/config")+"[why]\n\ttrailers = "+trailers+"\n")
	}
	return w
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) await() { w.must(awaitJobs(w.root)) }

func (w *world) logf(format string, args ...any) { fmt.Fprintf(&w.transcript, format+"\n", args...) }

func (w *world) oneIn(n int) bool { return w.IntN(n) == 0 }

func pick[T any](w *world, choices ...T) T { return choices[w.IntN(len(choices))] }

func (w *world) nextSerial() int {
	w.serial++
	return w.serial
}

func (w *world) subject() string { return fmt.Sprintf("Change %d", w.nextSerial()) }

func (c *clone) path(name string) string { return filepath.Join(c.root, c.name, name) }

func (c *clone) command(args ...string) *exec.Cmd {
	if c.hooks == hooksOff && args[0] != "why" {
		args = append([]string{"-c", "core.hooksPath=/dev/null"}, args...)
	}
	cmd := exec.Command("git", args...)
	if args[0] == "why" {
		cmd = exec.Command("git-why", args[1:]...)
	}
	date := fmt.Sprintf("%d +0000", c.clock+c.skew)
	user, _, _ := strings.Cut(cmp.Or(strings.Trim(c.name, "."), "top"), "-")
	cmd.Dir = c.path(".")
	cmd.Env = append(os.Environ(), "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date, "GIT_AUTHOR_EMAIL="+user+"@example.com")
	if c.hooks == hooksInJobs {
		cmd.Env = append(cmd.Env, "GIT_WHY_HOOK_BUDGET=0")
	}
	return cmd
}

// try runs a command and returns its output.
func (c *clone) try(args ...string) (string, error) {
	c.logf("%s: git %s%s", c.name, strings.Join(args, " "), []string{"", "  (no budget)", "  (no hooks)"}[c.hooks])
	var stderr strings.Builder
	cmd := c.command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: git %s: %w\n%s%s", c.name, strings.Join(args, " "), err, out, &stderr)
	}
	return string(out), err
}

// git runs a command that must succeed.
func (c *clone) git(args ...string) string {
	c.t.Helper()
	out, err := c.try(args...)
	c.must(err)
	return out
}

func (c *clone) readFile(name string) string {
	data, err := os.ReadFile(c.path(name))
	c.must(err)
	return string(data)
}

func (c *clone) writeFile(name, text string) {
	c.must(os.MkdirAll(filepath.Dir(c.path(name)), 0o777))
	c.must(os.WriteFile(c.path(name), []byte(text), 0o666))
}

// files lists the source files of the work tree.
func (c *clone) files() []string {
	files := slices.Clone(sharedFiles)
	tools, _ := os.ReadDir(c.path("tools")) // there may be none yet
	for _, tool := range tools {
		files = append(files, "tools/"+tool.Name())
	}
	return files
}

// present returns the decisions whose lines are in the work tree.
func (c *clone) present() code {
	var text string
	for _, file := range c.files() {
		text += c.readFile(file)
	}
	return parse(text)
}

func (c *clone) presentIn(commit string) code {
	out, _ := c.try("grep", "-h", "^choice_", commit, "--", "*.py") // it fails if there is none
	return parse(out)
}

// write makes the work tree hold just these decisions.
func (c *clone) write(decisions code) {
	for n := range decisionCount {
		if hasOwnFile(n) && decisions[n] != nil {
			c.writeFile(fileOf(n), decisions.render(fileOf(n)))
		} else if hasOwnFile(n) {
			_ = os.Remove(c.path(fileOf(n))) // as a rule there is none
		}
	}
	for _, file := range sharedFiles {
		c.writeFile(file, decisions.render(file))
	}
}
