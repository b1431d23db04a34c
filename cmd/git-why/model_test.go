//go:build unix

package main

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	sequences = flag.Int("sequences", 6, "how many sequences TestModel plays")
	moves     = flag.Int("moves", 6, "how many moves a sequence has")
	firstSeed = flag.Int("seed", 1, "the seed of the first sequence")
)

// TestModel plays random histories over three clones, with the real program
// and its hooks. A failure is played again with -seed N -sequences 1.
func TestModel(t *testing.T) {
	start := pristine(t)
	for seed := *firstSeed; seed < *firstSeed+*sequences; seed++ {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			w := enter(t, start, seed)
			c := w.clones[w.IntN(len(w.clones))]
			for range *moves {
				c = c.next()
				c.move()
			}
			w.checkAll()
		})
	}
}

// next lets time pass, and returns the clone whose turn it is.
func (c *clone) next() *clone {
	if c.clock += []int64{0, 0, 1, 90, 3 * 3600}[c.IntN(5)]; c.oneIn(3) {
		c = c.clones[c.IntN(len(c.clones))]
	}
	c.visited = true
	return c
}

func (c *clone) move() {
	all := []func(){
		c.record, c.commit, c.commitPart, c.amend, c.amend, c.squash, c.softReset, c.cherryPick,
		c.push, c.land, c.land, c.pull, c.pull, c.sync,
	}
	if len(c.unused) > 3 {
		all[c.IntN(len(all))]()
	}
	if c.oneIn(6) {
		c.checkLog()
	}
}

// change runs a command that makes commits, at times as a tool that runs no hooks.
func (c *clone) change(args ...string) {
	if c.oneIn(4) {
		args = append([]string{"-c", "core.hooksPath=/dev/null"}, args...)
	}
	c.git(args...)
	c.must(awaitJobs(c.root))
}

// edit writes the lines of a new decision, and returns the command that records it.
func (c *clone) edit() (n int, note []string) {
	n, c.unused, c.dirty = c.unused[0], c.unused[1:], true
	c.write(append(c.present(), n))
	return n, []string{"why", "note", textOf(n), "--because", "of " + textOf(n), "--file", fileOf(n)}
}

func (c *clone) record() {
	_, note := c.edit()
	c.git(note...)
}

func (c *clone) stage() {
	if !c.dirty {
		c.record()
	}
	c.git("add", "-A")
	c.dirty = false
}

func (c *clone) commit() {
	c.stage()
	c.change("commit", "-qm", c.subject())
	c.own++
}

// commitPart leaves one decision's lines behind, as "git add --patch" does.
func (c *clone) commitPart() {
	if !c.dirty {
		c.record()
	}
	before := c.present()
	c.record()
	all := c.present()
	if c.oneIn(2) {
		committed := c.presentIn("HEAD")
		before = slices.DeleteFunc(slices.Clone(all), func(n int) bool { return slices.Contains(before, n) && !slices.Contains(committed, n) })
	}
	c.write(before)
	c.git("add", "--", modelFiles[0], modelFiles[1])
	c.write(all)
	c.change("commit", "-qm", c.subject())
	c.own++
}

// prepare leaves a clean work tree on at least that many commits of the user's own.
func (c *clone) prepare(commits int) {
	for c.dirty || c.own < commits {
		c.commit()
	}
}

func (c *clone) amend() {
	if c.own == 0 {
		c.commit()
	}
	if c.dirty || c.oneIn(2) {
		c.stage()
	}
	c.change("commit", "-q", "--amend", []string{"--no-edit", "-m" + c.subject()}[c.IntN(2)])
}

func (c *clone) squash() {
	c.prepare(2)
	verb := []string{"squash", "fixup", "fixup -C"}[c.IntN(3)]
	c.change("-c", fmt.Sprintf("sequence.editor=sed -i.old '2s/^pick/%s/'", verb), "rebase", "-qi", "HEAD~2")
	c.own--
}

func (c *clone) softReset() {
	c.prepare(1)
	n := 1 + c.IntN(c.own)
	c.git("reset", "-q", "--soft", "HEAD~"+strconv.Itoa(n))
	c.change("commit", "-qm", c.subject())
	c.own -= n - 1
}

// cherryPick takes the latest commit of another clone's branch.
func (c *clone) cherryPick() {
	other := c.clones[1+c.IntN(2)]
	if other == c {
		return
	}
	other.visited = true
	other.prepare(1)
	other.push()
	c.prepare(0)
	c.git("fetch", "-q")
	before := c.present()
	c.change("cherry-pick", "--keep-redundant-commits", "origin/"+other.branch)
	if c.own++; slices.Equal(before, c.present()) {
		c.git("reset", "-q", "--hard", "HEAD~")
		c.own--
	}
}

func (c *clone) pull() {
	c.prepare(0)
	c.change(append([]string{"pull", "-q"}, [][]string{{"--rebase"}, {"--rebase"}, {"--no-rebase", "--no-edit"}}[c.IntN(3)]...)...)
	c.recount()
}

// recount finds how many commits at the tip are neither merges nor on the server's main.
func (c *clone) recount() {
	c.own = 0
	for line := range strings.Lines(c.git("rev-list", "--first-parent", "--parents", "origin/main..")) {
		if len(strings.Fields(line)) > 2 {
			break
		}
		c.own++
	}
}

func (c *clone) push() {
	refspec := "+" + c.branch
	if c.branch == "main" {
		c.pull()
		refspec, c.own = "main", 0
	}
	c.pushed = append(c.pushed, c.presentIn("HEAD")...)
	c.git("push", "-q", "origin", refspec)
	c.must(awaitJobs(c.root))
}

func (c *clone) sync() { c.git("why", "sync") }

// land brings the user's work to the server's main: by a push, or else as a
// hosting service merges a pull request. The author then starts afresh, or
// carries on with the old branch.
func (c *clone) land() {
	c.prepare(1)
	if c.push(); c.branch == "main" {
		return
	}
	c.forge.mergeRequest("origin/" + c.branch)
	if c.own = 0; !c.oneIn(3) {
		c.git("fetch", "-q", "--prune")
		c.git("reset", "-q", "--hard", "origin/main")
	}
}

func (c *clone) mergeRequest(branch string) {
	c.git("fetch", "-q")
	c.git("switch", "-qd", "origin/main")
	switch c.IntN(5) {
	case 0:
		c.git("merge", "-q", "--no-ff", "--no-edit", branch)
	case 1:
		c.git("rebase", "-q", "--force-rebase", "origin/main", branch)
	case 2:
		c.git("merge", "-q", "--squash", branch)
		c.git("commit", "-q", "--allow-empty", "-m", c.subject()+" (#1)", "-m", c.git("log", "--reverse", "--format=* %B", ".."+branch))
	default:
		c.git("merge", "-q", "--squash", branch)
		c.git("commit", "-q", "--allow-empty", "-m", c.subject()+" (#1)")
	}
	c.git("push", "-q", "origin", "HEAD:main", ":"+strings.TrimPrefix(branch, "origin/"))
}
