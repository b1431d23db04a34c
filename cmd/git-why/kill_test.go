//go:build unix

package main

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gitwhy/git-why/decision"
)

var kills = flag.Int("kills", 12, "how many running writers TestKills kills")

// TestKills ends the writers with SIGKILL at random moments, together with the
// git that runs them and every git that they run, and checks what TestModel does.
func TestKills(t *testing.T) {
	const perWorld = 8
	start := pristine(t)
	k := killer{lives: map[string]time.Duration{}, hits: map[string]int{}}
	for seed := *firstSeed; k.total < *kills && !t.Failed(); seed++ {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			w := enter(t, start, seed)
			c := pick(w, w.clones...)
			for goal := min(k.total+perWorld, *kills); k.total < goal && len(w.unused) > 4; {
				c = c.next()
				pick(w, k.note, k.commit, k.commit, k.amend, k.squash, k.sync)(c)
			}
			w.checkAll()
			w.checkObjects()
		})
	}
	t.Logf("%d kills hit a running process: %v", k.total, k.hits)
}

type killer struct {
	// lives holds about how long each kind of command runs.
	lives map[string]time.Duration
	hits  map[string]int
	total int
}

// run starts a command and kills it at some point of its life. It reports false
// if the command ended first.
func (k *killer) run(c *clone, kind string, args ...string) (hit bool) {
	group, release := c.newGroup()
	cmd := c.command(args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	delay, started := time.Minute, time.Now()
	if share := c.Float64(); k.lives[kind] > 0 {
		delay = time.Duration(share * float64(k.lives[kind]))
	}
	c.must(cmd.Start())
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	var err error
	select {
	case err = <-ended:
	case <-time.After(delay):
		_ = syscall.Kill(-group, syscall.SIGKILL) // the exit status tells whether it hit
		err = <-ended
	}
	release()
	hit = cmd.ProcessState.Sys().(syscall.WaitStatus).Signaled()
	c.logf("%s: git %s (killed after %v: %t)", c.name, strings.Join(args, " "), delay, hit)
	if hit {
		k.lives[kind] += k.lives[kind] / 16 // so that the last moments stay within reach
		k.hits[kind]++
		k.total++
		c.unhooked = true // git may have died before its hook began
	} else {
		c.must(err)
		k.lives[kind] = time.Since(started)
	}
	c.await()
	c.removeLocks(c.path(".git"), c.origin.path("."))
	return hit
}

// newGroup starts a process group. Its leader is not reaped before release, so
// until then no other process can get its id, and a signal reaches only ours.
func (w *world) newGroup() (id int, release func()) {
	leader := exec.Command("cat")
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := leader.StdinPipe()
	w.must(err)
	w.must(leader.Start())
	return leader.Process.Pid, func() { _, _ = input.Close(), leader.Wait() }
}

// removeLocks does what git advises after a crash. It touches nothing of git-why's.
func (w *world) removeLocks(gitDirs ...string) {
	for _, dir := range gitDirs {
		w.must(filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if path == filepath.Join(dir, "why") {
				return filepath.SkipDir
			} else if strings.HasSuffix(path, ".lock") {
				return os.Remove(path)
			}
			return err
		}))
	}
}

// note records again what a killed command left out, as its user would.
func (k *killer) note(c *clone) {
	n, note := c.add()
	if c.oneIn(2) { // committed first, so that the command writes a note itself
		c.commit()
		note[len(note)-1] = fileOf(n) + c.present().rangeOf(n)
		note = append(note, "--commit", "HEAD")
	}
	isIt := func(d decision.Decision) bool { return d.Text == textOf(n) }
	if k.run(c, "note", note...) && !slices.ContainsFunc(c.listed(), isIt) {
		c.git(note...)
	}
}

func (k *killer) commit(c *clone) {
	c.stage()
	k.run(c, "commit", "commit", "-qm", c.subject())
	c.recover()
}

func (k *killer) amend(c *clone) {
	c.prepare(1)
	if c.oneIn(2) {
		c.touchUp()
	}
	c.stage()
	k.run(c, "amend", "commit", "-q", "--amend", "-m", c.subject())
	c.recover()
}

func (k *killer) squash(c *clone) {
	c.twoCommits()
	if k.run(c, "rebase", "-c", "sequence.editor=sed -i.old 2s/^pick/fixup/", "rebase", "-qi", "HEAD~2") {
		c.must(os.RemoveAll(c.path(".git/rebase-merge")))
		c.git("checkout", "-qf", c.branch)
	}
	c.recover()
}

func (k *killer) sync(c *clone) {
	c.prepare(1)
	if c.branch == "main" {
		c.pull()
	}
	c.pushed = append(c.pushed, c.present().numbers()...)
	c.git("push", "-q", "--no-verify", "origin", "+"+c.branch)
	k.run(c, "sync", "why", "sync")
	c.recover()
}

// recover finds out how far a killed git came, and checks that nothing is lost.
func (c *clone) recover() {
	c.dirty = c.git("status", "--porcelain", "--", "*.py") != ""
	c.mixed = c.dirty
	c.recount()
	if c.unhooked {
		c.checkStranded()
	}
	c.checkLog()
}
