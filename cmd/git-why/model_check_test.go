//go:build unix

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/why"
)

// open gives the checks the SDK, which spares each of them a process.
func (c *clone) open() *why.Repo {
	repo, err := why.Open(c.t.Context(), c.path("."), why.Options{})
	c.must(err)
	return repo
}

// listed returns all decisions, having checked that each is whole.
func (c *clone) listed() (all []decision.Decision) {
	c.logf("%s: git why log --all", c.name)
	for d, err := range c.open().Log(c.t.Context(), why.Filter{All: true}) {
		c.must(err)
		if !d.Status.InForce() || d.Because != "of "+d.Text || len(d.Files) != 1 {
			c.t.Fatalf("%s: a decision is not whole: %+v", c.name, d)
		}
		all = append(all, d)
	}
	return all
}

// checkLog fails unless exactly the decisions of the work tree's lines are listed,
// once each and not as stale. Those that were put aside may be listed as pending.
func (c *clone) checkLog() []decision.Decision {
	present := c.present()
	var got, want []string
	for n := range present {
		want = append(want, textOf(n))
	}
	all := c.listed()
	for _, d := range all {
		isAside := func(n int) bool { return textOf(n) == d.Text && present[n] == nil && d.Status == decision.Pending }
		if d.Stale {
			got = append(got, d.Text+" (stale)")
		} else if !slices.ContainsFunc(c.aside, isAside) {
			got = append(got, d.Text)
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if diff := cmp.Diff(want, got); diff != "" {
		c.t.Fatalf("%s: decisions are lost (-) or too many (+):\n%s", c.name, diff)
	}
	return all
}

// checkStranded knows the ways in which a decision may be parted from its lines:
// half or more of them are edited and a commit on the way ran no hook, or all
// are edited after a reset.
// Status must then name it, unless another branch still has it. The sequence ends
// there, as its user would have to act.
func (c *clone) checkStranded() {
	present := c.committed()
	missing := slices.DeleteFunc(present.numbers(), func(n int) bool { return !present.reworked(n) })
	if len(missing) == 0 {
		return
	}
	for _, d := range c.listed() {
		missing = slices.DeleteFunc(missing, func(n int) bool { return textOf(n) == d.Text && d.Status == decision.Active })
	}
	for _, n := range missing {
		if !c.isOnOtherBranch(n) {
			c.checkNamed(n, "lost its commit", "work tree is gone", "its lines are gone", "has been pending")
		}
	}
	if len(missing) > 0 {
		c.stop("a decision is stranded")
	}
}

// stop ends a sequence that has met one of the limits in docs/survival.md.
func (c *clone) stop(limit string) {
	c.checkPrivacy()
	c.t.Skipf("%s: %s", c.name, limit)
}

func (c *clone) isOnOtherBranch(n int) bool {
	tips := strings.Fields(c.git("rev-parse", "--exclude="+c.branch, "--branches", "--remotes", "--glob=refs/stash*"))
	return slices.ContainsFunc(tips, func(tip string) bool { return c.presentIn(tip)[n] != nil })
}

// checkNamed fails unless status says one of these things of a decision, in some work tree.
func (c *clone) checkNamed(n int, problems ...string) {
	c.t.Helper()
	status := c.git("why", "status")
	linked, _ := filepath.Glob(c.path(".") + "-*") // the pattern is well-formed
	for _, dir := range linked {
		status += (&clone{world: c.world, name: filepath.Base(dir)}).git("why", "status")
	}
	for l := range strings.Lines(status) {
		if strings.Contains(l, "("+textOf(n)+")") && slices.ContainsFunc(problems, func(p string) bool { return strings.Contains(l, p) }) {
			return
		}
	}
	c.t.Fatalf("%s: status must say %q of decision %d, and says only:\n%s", c.name, problems, n, status)
}

// checkLines fails unless each line of file has its own decision and no other, with
// high confidence unless it was edited. Boilerplate may have that of its file.
func (c *clone) checkLines(file string) why.Blame {
	c.logf("%s: git why blame %s", c.name, file)
	blame, err := c.open().Blame(c.t.Context(), why.Query{Target: file})
	c.must(err)
	texts := map[string]string{}
	for _, d := range blame.Decisions {
		texts[d.ID] = d.Text
	}
	for _, l := range blame.Lines {
		var got []string
		for _, id := range l.Decisions {
			got = append(got, texts[id])
		}
		want, confidence := c.expected(file, l)
		if !slices.Equal(got, want) || l.Confidence != confidence {
			c.t.Fatalf("%s: %s:%d %q has %q at %s, want %q at %s", c.name, file, l.Number, l.Text, got, l.Confidence, want, confidence)
		}
	}
	return blame
}

func (c *clone) expected(file string, l why.Line) ([]string, why.Confidence) {
	if own := numbersIn(codePattern, l.Text); len(own) > 0 {
		if strings.Contains(l.Text, "tries=") {
			return []string{textOf(own[0])}, why.Medium
		}
		return []string{textOf(own[0])}, why.High
	}
	for n := range decisionCount {
		if hasOwnFile(n) && fileOf(n) == file && len(l.Decisions) > 0 {
			return []string{textOf(n)}, l.Confidence
		}
	}
	return nil, why.None
}

// lacksEditedLine reports whether an edited line has no decision. After a rewrite that
// ran no hook that may last until a sync, as trailers alone may not find the line.
func (c *clone) lacksEditedLine() bool {
	isBare := func(l why.Line) bool { return strings.Contains(l.Text, "tries=") && len(l.Decisions) == 0 }
	return slices.ContainsFunc(c.files(), func(file string) bool {
		if !strings.Contains(c.readFile(file), "tries=") {
			return false
		}
		blame, err := c.open().Blame(c.t.Context(), why.Query{Target: file})
		c.must(err)
		return slices.ContainsFunc(blame.Lines, isBare)
	})
}

// checkAnswers checks the log and the lines, and then that the cache made no difference.
func (c *clone) checkAnswers() {
	if c.unhooked && c.lacksEditedLine() {
		c.sync()
	}
	log := c.checkLog()
	var blames []why.Blame
	for _, file := range c.files() {
		if text := c.readFile(file); strings.Contains(text, "choice_") || strings.HasPrefix(text, header) {
			blames = append(blames, c.checkLines(file))
		}
	}
	c.logf("%s: rm -r .git/why/cache", c.name)
	c.must(os.RemoveAll(c.path(".git/why/cache")))
	diff := cmp.Diff(log, c.checkLog())
	if len(blames) > 0 {
		cached := pick(c.world, blames...)
		diff += cmp.Diff(cached, c.checkLines(cached.Path))
	}
	if diff != "" {
		c.t.Fatalf("%s: the answers differ with (-) and without (+) the cache:\n%s", c.name, diff)
	}
}

// checkNotes reads with plain git. A note holds a decision once at most, and only
// if its commit has the lines. It returns those whose lines have no note at all.
func (c *clone) checkNotes(revisions string) (unnoted []int) {
	var added, noted []int
	for commit := range strings.SplitSeq(c.git("log", "--notes=why", "--patch", "--format=%x00%h %s%n%N%x01", revisions), "\x00") {
		note, patch, _ := strings.Cut(commit, "\x01")
		here := numbersIn(textPattern, note)
		lines := numbersIn(codePattern, patch)
		for i, n := range here {
			if i > 0 && here[i-1] == n || !slices.Contains(lines, n) && c.presentIn(strings.Fields(commit)[0])[n] == nil {
				c.t.Fatalf("%s: decision %d is doubled or misplaced in the note on %s", c.name, n, commit)
			}
		}
		added = append(added, lines...)
		noted = append(noted, here...)
	}
	return slices.DeleteFunc(added, func(n int) bool { return slices.Contains(noted, n) })
}

// checkPrivacy fails if the server's notes have ever spoken of what it lacks.
func (w *world) checkPrivacy() {
	published := w.origin.git("log", "--patch", "--format=", "--glob=refs/notes/*", "--ignore-missing")
	for _, n := range numbersIn(textPattern, published) {
		if !slices.Contains(w.pushed, n) {
			w.t.Fatalf("decision %d was published, and its lines were never pushed", n)
		}
	}
	commits := []string{"rev-list", "--no-walk", "main"}
	for l := range strings.Lines(published) {
		if path, ok := strings.CutPrefix(l, "+++ b/"); ok {
			commits = append(commits, strings.NewReplacer("/", "", "\n", "").Replace(path))
		}
	}
	w.origin.git(commits...) // fails if one is missing
}

func (w *world) checkObjects() {
	for _, c := range append([]*clone{w.origin}, w.clones...) {
		if out := c.git("-c", "core.commitGraph=false", "-c", "core.multiPackIndex=false", "fsck", "--strict", "--no-dangling"); out != "" {
			c.t.Fatalf("%s: git fsck: %s", c.name, out)
		}
	}
}

// checkAll examines the server and every clone that took part.
func (w *world) checkAll() {
	w.await()
	for _, c := range w.clones {
		if !c.visited {
			continue
		}
		c.checkAnswers()
		c.checkNotes("--branches")
		if w.oneIn(4) {
			c.sync()
			for _, n := range c.checkNotes("HEAD") {
				c.checkNamed(n, "gets no note there while")
			}
		}
	}
	w.checkPrivacy()
	w.origin.checkNotes("--branches")
}
