//go:build unix

package main

import (
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/why"
)

func (c *clone) ask(into any, args ...string) string {
	out := c.git(slices.Concat([]string{"why"}, args, []string{"--json"})...)
	c.must(json.Unmarshal([]byte(out), into))
	return out
}

// listed returns the texts of all decisions, sorted, having checked that each is whole.
func (c *clone) listed() (texts []string, answer string) {
	var log struct{ Decisions []decision.Decision }
	answer = c.ask(&log, "log", "--all")
	for _, d := range log.Decisions {
		if !d.Status.InForce() || d.Because != "of "+d.Text || len(d.Files) != 1 {
			c.t.Fatalf("%s: a decision is not whole: %+v", c.name, d)
		}
		texts = append(texts, d.Text)
	}
	slices.Sort(texts)
	return texts, answer
}

// checkLog fails unless exactly the decisions of the work tree's lines are listed, once each.
func (c *clone) checkLog() (answer string) {
	var want []string
	for _, n := range c.present() {
		want = append(want, textOf(n))
	}
	slices.Sort(want)
	got, answer := c.listed()
	if diff := cmp.Diff(want, got); diff != "" {
		c.t.Fatalf("%s: decisions are lost (-) or too many (+):\n%s", c.name, diff)
	}
	return answer
}

// checkLines fails unless each line of file has its own decision and no other.
func (c *clone) checkLines(file string) (answer string) {
	var blame why.Blame
	answer = c.ask(&blame, "blame", file)
	texts := map[string]string{}
	for _, d := range blame.Decisions {
		texts[d.ID] = d.Text
	}
	for _, line := range blame.Lines {
		var got, want []string
		for _, id := range line.Decisions {
			got = append(got, texts[id])
		}
		for _, n := range numbersIn(codePattern, line.Text) {
			want = append(want, textOf(n))
		}
		if !slices.Equal(got, want) || len(want) > 0 && line.Confidence != why.High {
			c.t.Fatalf("%s: %s:%d %q has %q with confidence %s, want %q", c.name, file, line.Number, line.Text, got, line.Confidence, want)
		}
	}
	return answer
}

// checkAnswers checks the log and the lines, and then that the cache made no difference.
func (c *clone) checkAnswers() {
	present := c.present()
	var files, answers []string
	for _, file := range modelFiles {
		if slices.ContainsFunc(present, func(n int) bool { return fileOf(n) == file }) {
			files, answers = append(files, file), append(answers, c.checkLines(file))
		}
	}
	cached := c.checkLog()
	c.must(awaitJobs(c.root))
	c.must(os.RemoveAll(c.path(".git/why/cache")))
	fresh := c.checkLog()
	if len(files) > 0 {
		i := c.IntN(len(files))
		cached, fresh = cached+answers[i], fresh+c.checkLines(files[i])
	}
	if diff := cmp.Diff(cached, fresh); diff != "" {
		c.t.Fatalf("%s: the answers differ with (-) and without (+) the cache:\n%s", c.name, diff)
	}
}

// checkNotes reads with plain git. A note holds a decision once at most, and only
// if its commit has the lines. If complete, some commit has the note of each.
func (c *clone) checkNotes(complete bool) {
	var added, noted []int
	for commit := range strings.SplitSeq(c.git("log", "--notes=why", "--patch", "--format=%x00%h %s%n%N%x01"), "\x00") {
		note, patch, _ := strings.Cut(commit, "\x01")
		here, lines := numbersIn(textPattern, note), numbersIn(codePattern, patch)
		for i, n := range here {
			if i > 0 && here[i-1] == n || !slices.Contains(lines, n) && !slices.Contains(c.presentIn(strings.Fields(commit)[0]), n) {
				c.t.Fatalf("%s: decision %d is doubled or misplaced in the note on %s", c.name, n, commit)
			}
		}
		added, noted = append(added, lines...), append(noted, here...)
	}
	for _, n := range added {
		if complete && !slices.Contains(noted, n) {
			c.t.Fatalf("%s: plain git shows no note of decision %d", c.name, n)
		}
	}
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
	for line := range strings.Lines(published) {
		if path, ok := strings.CutPrefix(line, "+++ b/"); ok {
			commits = append(commits, strings.NewReplacer("/", "", "\n", "").Replace(path))
		}
	}
	w.origin.git(commits...) // fails if one is missing
}

func (c *clone) checkObjects() {
	if out := c.git("fsck", "--strict", "--no-dangling"); out != "" {
		c.t.Fatalf("%s: git fsck: %s", c.name, out)
	}
}

// checkAll examines the server and every clone that took part.
func (w *world) checkAll() {
	for _, c := range w.clones {
		if c.visited {
			c.checkAnswers()
			synced := w.oneIn(3)
			if synced {
				c.git("why", "sync")
			}
			c.checkNotes(synced)
			c.checkObjects()
		}
	}
	w.checkPrivacy()
	w.origin.checkObjects()
}
