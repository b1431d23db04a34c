//go:build e2e && linux

package e2e

import (
	"cmp"
	"context"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

const task = "Work on payments"

// project is a repository after "git why init" with some flags, in a home of its own.
type project struct {
	t        *testing.T
	dir, bin string
}

func newProject(t *testing.T, flags ...string) *project {
	scratch := os.Getenv(scratchVariable)
	home, err := os.MkdirTemp(scratch, "home-")
	if err != nil {
		t.Fatal(err)
	}
	p := &project{t: t, dir: filepath.Join(home, "project"), bin: filepath.Join(scratch, "bin")}
	p.write("../.gitconfig", gittest.Config)
	p.write("README", "A project\n")
	p.git("init", "-q")
	p.git(append([]string{"why", "init", "--yes"}, flags...)...)
	p.commit()
	return p
}

// hideGitWhy leaves the project with the other programs alone.
func (p *project) hideGitWhy() {
	bin := p.t.TempDir()
	for _, name := range append([]string{"git", "node"}, programs...) {
		if err := os.Symlink(filepath.Join(p.bin, name), filepath.Join(bin, name)); err != nil {
			p.t.Fatal(err)
		}
	}
	p.bin = bin
}

func (p *project) searchPath() string { return p.bin + ":/usr/bin:/bin" }

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) write(name, content string) {
	err := os.MkdirAll(filepath.Dir(p.path(name)), 0o700)
	if err == nil {
		err = os.WriteFile(p.path(name), []byte(content), 0o600)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

// run runs one of the programs that we gathered, and returns what it printed.
func (p *project) run(env []string, name string, args ...string) string {
	p.t.Helper()
	ctx, stop := context.WithTimeout(p.t.Context(), 3*time.Minute)
	defer stop()
	cmd := exec.CommandContext(ctx, filepath.Join(p.bin, name), args...)
	cmd.Dir, cmd.WaitDelay = p.dir, 5*time.Second
	cmd.Env = append([]string{
		"HOME=" + p.path(".."), "PATH=" + p.searchPath(),
		"SHELL=/bin/bash", "LANG=C.UTF-8", "TERM=dumb", "USER=dev", "GIT_CONFIG_NOSYSTEM=1", "GIT_WHY_HOOK_BUDGET=1m",
	}, env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		p.t.Fatalf("%s %s: %v\n%s", name, strings.Join(args, " "), err, out)
	}
	return string(out)
}

func (p *project) git(args ...string) string {
	p.t.Helper()
	return p.run(nil, "git", args...)
}

func (p *project) commit() {
	p.git("add", "-A")
	p.git("commit", "-q", "-m", "Change")
}

// session is what an agent sent to its model: request 0 opens it, and request n
// follows the nth step of the script.
type session struct {
	t        *testing.T
	agent    string
	requests []string
}

// play has an agent work on the task while its model follows script.
func (p *project) play(a agent, script ...call) session {
	p.t.Helper()
	return p.playThrough(append([]string{cmp.Or(a.program, a.name)}, a.arguments...), a, script...)
}

// playThrough is play with a command that starts the agent.
func (p *project) playThrough(command []string, a agent, script ...call) session {
	p.t.Helper()
	m := &model{agent: a, script: script}
	server := httptest.NewServer(m)
	defer server.Close()
	p.t.Log(p.run(a.configure(p, server.URL), command[0], command[1:]...))
	server.Close()
	if len(m.requests) <= len(script) {
		p.t.Fatalf("%s made %d requests for a script of %d steps", a.name, len(m.requests), len(script))
	}
	return session{p.t, a.name, m.requests}
}

// told checks how often a request holds text. A request repeats the earlier ones.
func (s session) told(request int, text string, want int) {
	s.t.Helper()
	if request >= len(s.requests) {
		s.t.Fatalf("%s made no request %d", s.agent, request)
	}
	if body := s.requests[request]; strings.Count(body, text) != want {
		s.t.Errorf("%s's request %d holds %q %d times, want %d", s.agent, request, text, strings.Count(body, text), want)
	}
}

// added returns content as the lines that a patch adds.
func added(content string) (lines string) {
	for line := range strings.Lines(content) {
		lines += "+" + line
	}
	return lines
}
