//go:build unix

package main

import (
	"fmt"
	"regexp"
	"slices"
)

// These are the moves that put work aside: on a branch that is not pushed, in
// the stash, or in another work tree. Such work is often a new file, which has
// its boilerplate in common with others.

func (c *clone) recordAside() int {
	if c.oneIn(2) {
		c.prefer(hasOwnFile)
	}
	n, note := c.add()
	c.git(note...)
	return n
}

func (c *clone) newTopic() string {
	name := fmt.Sprintf("topic%d", c.nextSerial())
	c.topics = append(c.topics, name)
	c.hasAside = true
	return name
}

// topic leaves a branch behind with a decision, and at times a revision of it.
func (c *clone) topic() {
	c.prepare(0)
	own := c.own
	c.git("switch", "-qc", c.newTopic())
	c.recordAside()
	c.commit()
	if c.oneIn(2) {
		c.touchUp()
		c.prepare(0)
	}
	c.git("switch", "-q", c.branch)
	c.own = own
	c.prefer(hasOwnFile)
}

func (c *clone) mergeSquash() {
	if len(c.topics) == 0 {
		c.topic()
		if c.oneIn(2) {
			c.commit()
		}
	}
	c.prepare(0)
	topic := c.topics[0]
	c.topics = c.topics[1:]
	if _, err := c.try("merge", "--squash", topic); err != nil {
		c.resolve(err)
	}
	c.change("commit", "-q", "--allow-empty", pick(c.world, "--no-edit", "-m"+c.subject()))
	c.own++
	if c.oneIn(2) {
		c.git("branch", "-qD", topic)
	}
}

var heldPattern = regexp.MustCompile(`gets no note there while (?:the branch "(.*)"|a stash)`)

// releaseGuesses does what status advises while a side branch holds back the
// note of a commit that only content ties to its decision. It drops no stash.
func (c *clone) releaseGuesses() {
	for c.hasAside {
		held := heldPattern.FindStringSubmatch(c.git("why", "status"))
		if held == nil {
			return
		}
		if held[1] == "" || held[1] == c.branch {
			c.stop("a note is held back")
		}
		// A decision whose only commit ran no hook is pending again without its branch.
		c.aside = append(c.aside, c.presentIn(held[1]).numbers()...)
		c.git("update-ref", "-d", "refs/heads/"+held[1])
		c.topics = slices.DeleteFunc(c.topics, func(topic string) bool { return topic == held[1] })
	}
}

// stash puts away all that is not committed, and at least one decision.
func (c *clone) stash() {
	c.recordAside()
	before := c.present()
	c.stage()
	c.git("stash", "-q")
	after := c.present()
	c.aside = append(c.aside, slices.DeleteFunc(before.numbers(), func(n int) bool { return after[n] != nil })...)
	c.stashes++
	c.hasAside = true
	c.prefer(hasOwnFile)
}

func (c *clone) unstash() {
	if c.stashes == 0 {
		c.stash()
		c.commit()
	}
	c.prepare(0)
	c.pop()
	c.stashes--
}

func (c *clone) pop() {
	if _, err := c.try("stash", "pop"); err != nil {
		c.resolve(err)
		c.git("stash", "drop", "-q")
	}
	c.dirty = true
	c.mixed = true
}

func (c *clone) addWorkTree(branch string) *clone {
	other := &clone{world: c.world, name: c.name + "-" + branch, branch: branch, skew: c.skew}
	c.git("worktree", "add", "-q", "-b", branch, other.path("."))
	c.hasAside = true
	return other
}

// stashAcross records in one work tree and commits in another. The linked one is
// then removed, or already before.
func (c *clone) stashAcross() {
	c.prepare(0)
	if c.oneIn(3) {
		other := c.addWorkTree(c.newTopic())
		c.stash()
		c.stashes--
		other.pop()
		other.commit()
		c.git("worktree", "remove", other.path("."))
		return
	}
	other := c.addWorkTree(fmt.Sprintf("spare%d", c.nextSerial()))
	other.stash()
	if c.oneIn(2) {
		c.git("worktree", "remove", other.path("."))
	}
	c.pop()
	c.commit()
}

// abandonWorkTree removes a work tree with its decision. That is safe on its
// branch if it was committed, and otherwise status must tell of it.
func (c *clone) abandonWorkTree() {
	if c.oneIn(2) {
		other := c.addWorkTree(c.newTopic())
		other.recordAside()
		other.commit()
		c.git("worktree", "remove", other.path("."))
		return
	}
	other := c.addWorkTree(fmt.Sprintf("spare%d", c.nextSerial()))
	n := other.recordAside()
	c.git("worktree", "remove", "--force", other.path("."))
	c.aside = append(c.aside, n)
	c.checkNamed(n, "work tree is gone")
}
