//go:build unix

package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

// The model knows a decision by its number, and gives each one lines of its own
// in a slot of its own. So no merge conflicts, and the text of a file alone
// says which decisions must be in force, and where.
const slots = 24

var (
	modelFiles  = []string{"even.py", "lib/odd.py"}
	codePattern = regexp.MustCompile(`(?m)^\+?choice_(\d+)_`)
	textPattern = regexp.MustCompile(`Why: Choose way (\d+)`)
)

func fileOf(n int) string { return modelFiles[n%len(modelFiles)] }

func textOf(n int) string { return fmt.Sprintf("Choose way %d", n) }

func render(file string, decisions []int) string {
	var b strings.Builder
	for n := range slots {
		if fileOf(n) != file {
			continue
		}
		fmt.Fprintf(&b, "def part_%[1]d():\n    prepare(%[1]d)\n", n)
		for line := 0; line <= n%3 && slices.Contains(decisions, n); line++ {
			fmt.Fprintf(&b, "choice_%d_%d = settle(%d)\n", n, line, 7*n+line)
		}
		fmt.Fprintf(&b, "finish(%[1]d)\nrelease(%[1]d)\n", n)
	}
	return b.String()
}

// numbersIn returns the number in each match of pattern, sorted.
func numbersIn(pattern *regexp.Regexp, text string) []int {
	found := []int{}
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		n, _ := strconv.Atoi(match[1])
		found = append(found, n)
	}
	slices.Sort(found)
	return found
}

// world is a server, the hosting service's own clone, and three users' clones.
type world struct {
	*rand.Rand
	t             *testing.T
	root          string
	env           []string
	clock         int64
	origin, forge *clone
	clones        []*clone
	unused        []int // the decisions not made yet
	pushed        []int // those whose lines have ever reached the server
	serial        int
	transcript    strings.Builder
}

type clone struct {
	*world
	name, branch string
	// dirty is set while the work tree has changes, and visited once it has had any.
	dirty, visited bool
	// own counts the commits at the tip that may be rewritten.
	own int
}

func newWorld(t *testing.T, seed int) *world {
	w := &world{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), t: t, root: t.TempDir(), clock: 1_700_000_000}
	w.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + w.root, "GIT_CONFIG_NOSYSTEM=1", "GIT_EDITOR=true", "GIT_WHY_HOOK_BUDGET=1m"}
	w.origin, w.forge = &clone{world: w, name: "origin.git"}, &clone{world: w, name: "forge"}
	for i, name := range []string{"a", "b", "c"} {
		w.clones = append(w.clones, &clone{world: w, name: name, branch: []string{"main", name, name}[i]})
	}
	w.unused = w.Perm(slots)
	t.Cleanup(func() {
		if w.must(awaitJobs(w.root)); t.Failed() {
			t.Logf("what was played:\n%s", &w.transcript)
		}
	})
	return w
}

// pristine builds the world that every sequence starts from, and returns its folder.
func pristine(t *testing.T) string {
	w := newWorld(t, 0)
	w.must(os.WriteFile(filepath.Join(w.root, ".gitconfig"), []byte(gittest.Config), 0o600))
	top := &clone{world: w, name: "."}
	top.git("init", "-q", "--template=", "--bare", w.origin.name)
	top.git("init", "-q", "--template=", w.forge.name)
	w.forge.write(nil)
	w.must(os.WriteFile(w.forge.path(".gitattributes"), []byte("/decisions.md merge=union\n"), 0o666))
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
	w.must(awaitJobs(w.root))
	return w.root
}

// enter returns a copy of the pristine world, with a setting of why.trailers.
func enter(t *testing.T, pristine string, seed int) *world {
	w := newWorld(t, seed)
	w.must(os.CopyFS(w.root, os.DirFS(pristine)))
	trailers := []string{"full", "full", "short", "off"}[w.IntN(4)]
	w.env = append(w.env, "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=why.trailers", "GIT_CONFIG_VALUE_0="+trailers)
	w.logf("why.trailers=%s", trailers)
	return w
}

func (w *world) must(err error) {
	if w.t.Helper(); err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) logf(format string, args ...any) { fmt.Fprintf(&w.transcript, format+"\n", args...) }

func (w *world) oneIn(n int) bool { return w.IntN(n) == 0 }

func (w *world) subject() string {
	w.serial++
	return fmt.Sprintf("Change %d", w.serial)
}

func (c *clone) path(name string) string { return filepath.Join(c.root, c.name, name) }

func (c *clone) command(args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	if args[0] == "why" {
		cmd = exec.Command("git-why", args[1:]...)
	}
	date, email := fmt.Sprintf("%d +0000", c.clock), cmp.Or(strings.Trim(c.name, "."), "top")+"@example.com"
	cmd.Dir = c.path(".")
	cmd.Env = append(slices.Clone(c.env), "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date, "GIT_AUTHOR_EMAIL="+email)
	return cmd
}

// git runs a command that must succeed, and returns its output.
func (c *clone) git(args ...string) string {
	c.t.Helper()
	c.logf("%s: git %s", c.name, strings.Join(args, " "))
	var stderr strings.Builder
	cmd := c.command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		c.t.Fatalf("%s: git %s: %v\n%s%s", c.name, strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}

// present returns the decisions whose lines are in the work tree.
func (c *clone) present() []int {
	var text []byte
	for _, file := range modelFiles {
		data, err := os.ReadFile(c.path(file))
		c.must(err)
		text = append(text, data...)
	}
	return slices.Compact(numbersIn(codePattern, string(text)))
}

func (c *clone) presentIn(commit string) []int {
	return numbersIn(codePattern, c.git("show", commit+":"+modelFiles[0], commit+":"+modelFiles[1]))
}

func (c *clone) write(decisions []int) {
	c.must(os.MkdirAll(c.path("lib"), 0o777))
	for _, file := range modelFiles {
		c.must(os.WriteFile(c.path(file), []byte(render(file, decisions)), 0o666))
	}
}
