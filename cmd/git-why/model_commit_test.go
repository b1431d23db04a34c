//go:build unix

package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// These are the moves that make and rewrite commits on one branch.

// change runs a command that makes commits, and sees it through its conflicts.
// At times no hook runs, or the hooks leave all to their jobs.
func (c *clone) change(args ...string) {
	c.changeThen(args, []string{"commit", "-q", "--allow-empty", "--no-edit"})
}

func (c *clone) rebase(args ...string) { c.changeThen(args, []string{"rebase", "--continue"}) }

func (c *clone) changeThen(args, goOn []string) {
	c.hooks = pick(c.world, hooksAtOnce, hooksAtOnce, hooksAtOnce, hooksAtOnce, hooksAtOnce, hooksInJobs, hooksOff, hooksOff)
	for _, err := c.try(args...); err != nil; _, err = c.try(goOn...) {
		c.resolve(err)
	}
	c.unhooked = c.unhooked || c.hooks == hooksOff
	c.hooks = hooksAtOnce
	c.await()
	if c.unhooked {
		c.checkStranded()
	}
}

var deletedPattern = regexp.MustCompile(`modify/delete\): (\S+) deleted in`)

func isConflict(failure error) bool { return strings.Contains(failure.Error(), "CONFLICT") }

// resolve ends the conflicts that a command has failed with. It keeps both sides,
// and as a rule edits a line of a decision that they disagree on.
func (c *clone) resolve(failure error) {
	if !isConflict(failure) {
		c.t.Fatal(failure)
	}
	for _, file := range c.files() {
		text := c.readFile(file)
		if !strings.Contains(text, "<<<<<<< ") {
			continue
		}
		ours, base, theirs := sides(text)
		merged := merge(ours, base, theirs)
		disputed := slices.DeleteFunc(merged.numbers(), func(n int) bool { return slices.Equal(ours[n], theirs[n]) })
		if len(disputed) > 0 && !c.oneIn(4) {
			c.editLine(merged, pick(c.world, disputed...))
		}
		c.writeFile(file, merged.render(file))
	}
	for _, match := range deletedPattern.FindAllStringSubmatch(failure.Error(), -1) {
		c.git("rm", "-qf", match[1]) // an edit of a decision whose own commit is yet to come
	}
	c.git("add", "-A")
}

func (c *clone) editLine(decisions code, n int) {
	i := c.IntN(len(decisions[n]))
	decisions[n][i].edit = c.nextSerial()
	c.logf("%s: edits %s", c.name, strings.TrimSpace(decisions[n][i].text(n, i)))
}

// add writes the lines of a new decision, and returns the command that records it.
func (c *clone) add() (n int, note []string) {
	n = c.unused[0]
	c.unused = c.unused[1:]
	c.made = append(c.made, n)
	decisions := c.present()
	decisions[n] = newLines(n)
	c.write(decisions)
	c.dirty = true
	about := fileOf(n)
	if c.mixed || c.oneIn(5) {
		about += decisions.rangeOf(n)
	}
	return n, []string{"why", "note", textOf(n), "--because", "of " + textOf(n), "--file", about}
}

// prefer makes the next decision one for which wanted holds, if any is left.
func (w *world) prefer(wanted func(n int) bool) {
	if i := slices.IndexFunc(w.unused, wanted); i > 0 {
		w.unused[0], w.unused[i] = w.unused[i], w.unused[0]
	}
}

func (c *clone) record() {
	_, note := c.add()
	c.git(note...)
}

// latest returns a decision of the work tree, as a rule the one recorded last.
func (c *clone) latest() int {
	decisions := c.present()
	if len(decisions) == 0 {
		c.record()
		decisions = c.present()
	}
	for _, n := range slices.Backward(c.made) {
		if decisions[n] != nil && !c.oneIn(4) {
			return n
		}
	}
	return pick(c.world, decisions.numbers()...)
}

// touchUp edits or reformats the lines of a decision, committed or pending.
func (c *clone) touchUp() {
	n := c.latest()
	decisions := c.present()
	if c.oneIn(3) {
		c.logf("%s: reformats decision %d", c.name, n)
		for i := range decisions[n] {
			decisions[n][i].reformatted = true
		}
	} else {
		c.editLine(decisions, n)
	}
	if !maps.EqualFunc(decisions, c.present(), slices.Equal) {
		c.write(decisions)
		c.dirty = true
		c.mixed = true
	}
}

// revise answers a review, in a commit of its own or in the next one.
func (c *clone) revise() {
	c.touchUp()
	if !c.oneIn(3) {
		c.commit()
	}
}

// scaffold commits a new file with the usual boilerplate, and no decision.
func (c *clone) scaffold() {
	serial := c.nextSerial()
	c.writeFile(fmt.Sprintf("tools/plain%d.py", serial), header+fmt.Sprintf("plain_%d = describe(%[1]d)\n", serial)+footer)
	c.dirty = true
	c.commit()
}

func (c *clone) stage() {
	if !c.dirty {
		c.record()
	}
	c.git("add", "-A")
	c.dirty = false
	c.mixed = false
}

func (c *clone) commit() {
	c.stage()
	c.change("commit", "-qm", c.subject())
	c.own++
}

// commitPart leaves one decision's lines behind, as "git add --patch" does.
func (c *clone) commitPart() {
	first, note := c.add()
	c.git(note...)
	second, note := c.add()
	c.git(note...)
	all := c.present()
	part := maps.Clone(all)
	delete(part, pick(c.world, first, second))
	c.write(part)
	c.git("add", "--", "*.py")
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
	if c.oneIn(3) {
		c.touchUp()
	}
	if c.dirty || c.oneIn(2) {
		c.stage()
	}
	c.change("commit", "-q", "--amend", "--allow-empty", pick(c.world, "--no-edit", "-m"+c.subject()))
}

// twoCommits leaves two commits at the tip, of which the second may revise the first.
func (c *clone) twoCommits() {
	c.prepare(1)
	if c.own < 2 && c.oneIn(2) {
		c.touchUp()
	}
	c.prepare(2)
}

func (c *clone) squash() {
	c.twoCommits()
	verb := pick(c.world, "squash", "fixup", "fixup -C")
	c.rebase("-c", fmt.Sprintf("sequence.editor=sed -i.old '2s/^pick/%s/'", verb), "rebase", "-qi", "HEAD~2")
	c.own--
}

// autosquash moves a change down past another commit, with which it may conflict.
func (c *clone) autosquash() {
	c.prepare(2)
	c.stage()
	c.change("commit", "-q", "--fixup", "HEAD~")
	c.rebase("rebase", "-qi", "--autosquash", "--empty=keep", "HEAD~3")
	c.recount()
}

func (c *clone) softReset() {
	c.twoCommits()
	n := 1 + c.IntN(c.own)
	c.git("reset", "-q", pick(c.world, "--soft", "--mixed"), "HEAD~"+strconv.Itoa(n))
	before := c.present()
	if c.oneIn(3) {
		c.touchUp()
	}
	c.dirty = true
	c.stage()
	c.change("commit", "-q", "--allow-empty", "-m", c.subject())
	c.own -= n - 1
	if c.present().editsOnlyLine(before) {
		c.checkStranded() // nothing may show that the reset was soft
	}
}

// rebaseExec runs a formatter, or a tool that edits a line, on each commit.
func (c *clone) rebaseExec() {
	c.prepare(1)
	n := c.latest()
	c.prepare(1)
	script := fmt.Sprintf(`/^choice_%d_/s/ //g`, n)
	if c.oneIn(2) {
		edit := c.nextSerial()
		script = fmt.Sprintf(`s/^(choice_%[1]d_0 =[^,)]*).*/\1, tries=%[2]d)/; s/^(choice_%[1]d_0=[^,)]*).*/\1,tries=%[2]d)/`, n, edit)
	}
	tool := fmt.Sprintf(`[ ! -e %[1]s ] || { sed -E '%[2]s' %[1]s >../fixed && mv ../fixed %[1]s; }`, fileOf(n), script)
	c.rebase("rebase", "-q", "--empty=keep", "--exec", tool+"; git commit -qa --amend --allow-empty --no-edit", "HEAD~"+strconv.Itoa(min(c.own, 2)))
	c.recount()
}

// recount finds how many commits at the tip are neither merges nor on the server's main.
func (c *clone) recount() {
	c.own = 0
	for l := range strings.Lines(c.git("rev-list", "--first-parent", "--parents", "origin/main..")) {
		if len(strings.Fields(l)) > 2 {
			break
		}
		c.own++
	}
}
