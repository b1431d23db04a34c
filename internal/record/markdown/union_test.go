package markdown_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/record/markdown"
)

// twins draws entries that differ in little more than their ids.
func twins(t *rapid.T, side string, least int) []markdown.Entry {
	entries := make([]markdown.Entry, rapid.IntRange(least, 3).Draw(t, "entries"))
	for i := range entries {
		e := entry(fmt.Sprint(rapid.IntRange(0, 9).Draw(t, "order"), side, i), "Same", rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "path"))
		e.Because = "the same reason"
		for n := range rapid.IntRange(0, 7).Draw(t, "rejections") {
			e.Rejected = append(e.Rejected, decision.Rejection{Option: fmt.Sprint("option ", n), WhyNot: "no"})
		}
		entries[i] = e
	}
	return entries
}

func TestUnionKeepsEntriesWhole(t *testing.T) {
	repo := gittest.New(t)
	rapid.Check(t, func(t *rapid.T) {
		base, ours, theirs := twins(t, "base", 0), twins(t, "ours", 1), twins(t, "theirs", 1)
		repo.Write("base", string(markdown.Render(base)))
		repo.Write("ours", string(markdown.Render(slices.Concat(base, ours))))
		if len(base) > 0 && rapid.Bool().Draw(t, "supersede") {
			base[0].SupersededBy = []string{theirs[0].ID}
		}
		repo.Write("theirs", string(markdown.Render(slices.Concat(base, theirs))))
		merged := repo.Git("merge-file", "--union", "-p", "ours", "base", "theirs")
		got, problems := markdown.Parse([]byte(merged))
		if d := diff(slices.Concat(base, ours, theirs), got); d != "" || problems != nil {
			t.Fatalf("%v\n%s\n%s", problems, d, merged)
		}
	})
}

func TestMergeOfBranches(t *testing.T) {
	for attributes, wantProblems := range map[string]int{"decisions.md merge=union\n": 0, "": 1} {
		ours, theirs := samples()[0], samples()[0]
		theirs.ID = "another"
		repo := gittest.New(t)
		commit := func(entries ...markdown.Entry) {
			repo.Write("decisions.md", string(markdown.Render(entries)))
			repo.Commit("Export")
		}
		repo.Write(".gitattributes", attributes)
		commit()
		commit(theirs)
		repo.Git("switch", "-qc", "topic", "HEAD^")
		commit(ours)
		out, _ := exec.CommandContext(t.Context(), "git", "-C", repo.Dir, "merge", "main").CombinedOutput()
		got, problems := markdown.Parse([]byte(repo.Read("decisions.md")))
		if d := diff([]markdown.Entry{ours, theirs}, got); d != "" || len(problems) != wantProblems || strings.Count(string(out), "CONFLICT") != wantProblems {
			t.Errorf("with %q: %s%v\n%s", attributes, out, problems, d)
		}
	}
}
