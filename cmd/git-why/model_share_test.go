//go:build unix

package main

import (
	"maps"
	"slices"
	"strings"
)

// These are the moves that involve the server.

// cherryPick takes the latest commit of another clone's branch.
func (c *clone) cherryPick() {
	other := pick(c.world, c.clones[1:]...)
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
	if maps.EqualFunc(before, c.present(), slices.Equal) {
		c.git("reset", "-q", "--hard", "HEAD~")
	} else {
		c.own++
	}
}

func (c *clone) pull() {
	c.prepare(0)
	if c.oneIn(3) {
		c.change("pull", "--no-rebase", "--no-edit")
	} else {
		c.rebase("pull", "-q", "--rebase")
	}
	c.recount()
}

// collide pulls a decision that another user has put where one of ours is.
func (c *clone) collide() {
	other := c.clones[0]
	if other == c {
		other = c.clones[1]
	}
	c.prefer(func(n int) bool { return !hasOwnFile(n) })
	ours := c.unused[0]
	c.record()
	c.prefer(func(n int) bool { return fileOf(n) == fileOf(ours) && n%gapCount == ours%gapCount })
	other.visited = true
	other.record()
	other.land()
	c.pull()
}

func (c *clone) push() {
	refspec := "+" + c.branch
	if c.branch == "main" {
		c.pull()
		refspec = "main"
		c.own = 0
	}
	if c.unhooked {
		c.releaseGuesses()
	}
	c.pushed = append(c.pushed, c.committed().numbers()...)
	c.git("push", "-q", "origin", refspec)
	c.await()
}

func (c *clone) committed() code {
	if c.dirty {
		return c.presentIn("HEAD")
	}
	return c.present()
}

func (c *clone) sync() { c.git("why", "sync") }

// land brings the user's work to the server's main: by a push, or else as a
// hosting service merges a pull request. The author then starts afresh, or
// carries on with the old branch.
func (c *clone) land() {
	c.prepare(1)
	c.push()
	if c.branch == "main" {
		return
	}
	for !c.forge.mergeRequest("origin/" + c.branch) {
		c.rebase("pull", "-q", "--rebase")
		c.push()
	}
	c.own = 0
	decisions := c.present()
	reworked := slices.ContainsFunc(decisions.numbers(), decisions.reworked)
	if reworked || !c.oneIn(3) {
		c.git("fetch", "-q", "--prune")
		c.git("reset", "-q", "--hard", "origin/main")
	}
	if reworked {
		c.releaseGuesses()
		c.sync() // only a clone that had the old commits can tell what a squash made of those lines
	}
}

// mergeRequest reports false if the branch has conflicts, which are its author's to resolve.
func (c *clone) mergeRequest(branch string) bool {
	c.git("fetch", "-q")
	c.git("checkout", "-qf", "--detach", "origin/main")
	way := pick(c.world, "merge", "rebase", "squash", "title", "title")
	args := []string{"merge", "-q", "--squash", branch}
	switch way {
	case "merge":
		args = []string{"merge", "-q", "--no-ff", "--no-edit", branch}
	case "rebase":
		args = []string{"rebase", "-q", "--force-rebase", "origin/main", branch}
	}
	if _, err := c.try(args...); err != nil {
		if !isConflict(err) {
			c.t.Fatal(err)
		}
		if way == "rebase" {
			c.git("rebase", "--abort")
		}
		return false
	}
	switch way {
	case "squash":
		c.git("commit", "-q", "--allow-empty", "-m", c.subject()+" (#1)", "-m", c.git("log", "--reverse", "--format=* %B", ".."+branch))
	case "title":
		c.git("commit", "-q", "--allow-empty", "-m", c.subject()+" (#1)")
	}
	c.git("push", "-q", "origin", "HEAD:main", ":"+strings.TrimPrefix(branch, "origin/"))
	return true
}
