package trace

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/gitx"
)

// busyWorld has a file of 200 lines with edits, an insertion and a move behind it.
func busyWorld(t *testing.T) world {
	w := newWorld(t)
	lines := numbered("limit_%d = lookup(table, key)\n", 200)
	w.commit("write", "app.py", strings.Join(lines, ""))
	w.commit("move", "app.py", strings.Join(lines[20:], "")+strings.Join(lines[:20], ""))
	w.edit("edit", "app.py", "limit_150 = lookup(table, key)", "limit_150 = lookup(table, key) + 1")
	w.edit("insert", "app.py", "limit_60 ", "import os\nlimit_60 ")
	return w
}

// damage flips a bit in the middle of every file under dir.
func (w world) damage(dir string) {
	w.must(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		w.must(err)
		data[len(data)/2] ^= 1
		w.must(os.Remove(path))
		return os.WriteFile(path, data, 0o666)
	}))
}

func TestStepsDoNotDependOnTheBatch(t *testing.T) {
	w := busyWorld(t)
	tracer := w.tracer("")
	all := w.trace(tracer, w.request("app.py", interval(1, 201)...))
	for _, line := range []int{1, 41, 42, 100, 132, 182, 201} {
		if diff := cmp.Diff(all[line-1], w.trace(tracer, w.request("app.py", line))[0]); diff != "" {
			t.Errorf("line %d (-with the others +alone):\n%s", line, diff)
		}
	}
}

func TestTheCacheChangesNoAnswer(t *testing.T) {
	w := busyWorld(t)
	want := w.trace(w.tracer(""), w.request("app.py", interval(1, 201)...))
	check := func(state, dir string, walks bool) {
		t.Helper()
		tracer := w.tracer(dir)
		if diff := cmp.Diff(want, w.trace(tracer, w.request("app.py", interval(1, 201)...))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", state, diff)
		}
		if tracer.walked.Load() != walks {
			t.Errorf("%s: walked through history: %t", state, !walks)
		}
	}
	short := w.request("app.py", 132)
	short.BlameOnly = true
	if diff := cmp.Diff([]Trail{{Blamed: want[131].Blamed}}, w.trace(w.tracer(w.cacheDir()), short)); diff != "" {
		t.Errorf("blame alone (-want +got):\n%s", diff)
	}
	check("with blame alone", w.cacheDir(), true)
	check("warm", w.cacheDir(), false)
	w.commit("unrelated", "other.py", retry)
	check("after an unrelated commit", w.cacheDir(), false)
	w.damage(w.cacheDir())
	check("damaged", w.cacheDir(), true)
	check("unwritable", filepath.Join(w.Dir, "app.py", "cache"), true)

	w.Git("replace", "--graft", "HEAD~2")
	w.expect("app.py", 1, "edit", "edit: added app.py:1")
}

func TestFilters(t *testing.T) {
	w := busyWorld(t)
	walked := func() *Tracer {
		tracer := w.tracer(w.cacheDir())
		tracer.follower()
		return tracer
	}
	if walked().WantsFilters(t.Context()) {
		t.Error("a short history wants filters")
	}
	empty := "commit refs/heads/main\ncommitter Dev <dev@example.com> 2000000000 +0000\ndata 0\n"
	_, err := w.tracer("").repo.Do(t.Context(), gitx.Command{
		Args:  []string{"fast-import"},
		Stdin: strings.NewReader(empty + "from " + w.Git("rev-parse", "HEAD") + "\n" + strings.Repeat(empty, worthFiltering)),
	})
	w.must(err)
	want := w.trace(w.tracer(""), w.request("app.py", 132))
	for _, state := range []string{"missing", "damaged"} {
		if tracer := walked(); !tracer.WantsFilters(t.Context()) || tracer.filtersEnv() != nil {
			t.Fatalf("%s filters are used, or not wanted", state)
		}
		w.must(w.tracer(w.cacheDir()).BuildFilters(t.Context()))
		tracer := w.tracer(w.cacheDir())
		if walked().WantsFilters(t.Context()) || !cmp.Equal(want, w.trace(tracer, w.request("app.py", 132))) {
			t.Errorf("filters built in place of %s ones are wanted again, or change the answer", state)
		}
		events := filepath.Join(t.TempDir(), "events")
		follower := tracer.follower()
		follower.Env = append(follower.Env, "GIT_TRACE2_PERF="+events)
		if _, err := follower.LastChange(t.Context(), "HEAD", "app.py"); err != nil || !strings.Contains(string(readRegular(events)), `"filter_not_present":0`) {
			t.Errorf("git does not use the filters: %v", err)
		}
		w.damage(w.cacheDir())
	}
	if _, err := os.Stat(filepath.Join(w.Dir, ".git", "objects", "info", "commit-graph")); err == nil {
		t.Error("the repository's own objects were written to")
	}
}
func numbered(format string, count int) []string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf(format, i)
	}
	return lines
}
func interval(first, last int) []int {
	numbers := make([]int, 0, last-first+1)
	for i := first; i <= last; i++ {
		numbers = append(numbers, i)
	}
	return numbers
}

func TestLeapingChangesNoTrail(t *testing.T) {
	w := busyWorld(t)
	w.Git("mv", "app.py", "limits.py")
	w.Commit("rename")
	w.edit("restyle", "limits.py", "limit_70 = lookup(table, key)", "limit_70  =  lookup(table,key)")
	w.edit("append", "limits.py", "limit_199 ", "import sys\nlimit_199 ")
	for _, line := range []int{1, 41, 52, 132, 180, 190} {
		thorough := w.request("limits.py", line)
		thorough.Thorough = true
		if diff := cmp.Diff(w.trace(w.tracer(""), thorough), w.trace(w.tracer(""), w.request("limits.py", line))); diff != "" {
			t.Errorf("line %d (-thorough +leaping):\n%s", line, diff)
		}
	}
}
