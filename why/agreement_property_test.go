package why_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/why"
)

// TestEveryCommandAgrees plays random edits, moves, renames and deletions, on
// branches and in the work tree. After each, all commands must give the same
// account of every decision, and the cache must have no part in it.
func TestEveryCommandAgrees(t *testing.T) {
	for seed := range uint64(*histories) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			a := newAgreement(t, seed)
			for range 5 {
				a.decide()
			}
			for range 6 {
				a.play()
			}
			if t.Failed() {
				t.Log(a.git.Git("log", "--graph", "--patch", "--format=== %s", "-12"), a.git.Git("diff", "HEAD"))
			}
		})
	}
}

type agreement struct {
	*randomProject
	t    *testing.T
	git  *gittest.Repo
	repo *why.Repo
	// decided holds the functions that have decisions, each of which is the function's name.
	decided  []*function
	sessions int
}

func newAgreement(t *testing.T, seed uint64) *agreement {
	a := &agreement{randomProject: newRandomProject(seed), t: t, git: gittest.New(t)}
	a.git.Git("config", "why.export", "manual")
	a.repo = checked[*why.Repo](t)(why.Open(t.Context(), a.git.Dir, why.Options{}))
	return a
}

func checked[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (a *agreement) decide() {
	f := a.addFunction()
	a.save(a.git)
	a.git.Commit("Add " + f.name)
	checked[why.Recorded](a.t)(a.repo.Record(a.t.Context(), why.Note{Text: f.name, Files: []string{f.file.path}, Commit: "HEAD"}))
	a.decided = append(a.decided, f)
}

// play makes a change, and checks it first uncommitted and then committed.
func (a *agreement) play() {
	onBranch := a.IntN(3) == 0
	if onBranch {
		a.git.Git("switch", "-qC", "topic")
		a.decide()
	}
	before := a.account()
	story := a.deleteOrChange()
	a.save(a.git)
	uncommitted := a.check(before, "HEAD")
	a.git.Commit(story)
	if diff := cmp.Diff(uncommitted, a.check(before, "HEAD^!")); diff != "" {
		a.t.Errorf("committing %q changed the answers:\n%s", story, diff)
	}
	if onBranch {
		a.git.Git("switch", "-q", "main")
		a.git.Git("commit", "-q", "--allow-empty", "-m", "Meanwhile")
		checked[why.Brief](a.t)(a.repo.Brief(a.t.Context(), why.BriefRequest{}))
		a.git.Git("merge", "-q", "--no-edit", "topic")
	}
	warm := a.account()
	if err := os.RemoveAll(filepath.Join(a.git.Dir, ".git", "why", "cache")); err != nil {
		a.t.Fatal(err)
	}
	if diff := cmp.Diff([]account{uncommitted, uncommitted}, []account{warm, a.account()}); diff != "" {
		a.t.Errorf("a merge, or the cache, changed the answers after %q:\n%s", story, diff)
	}
}

func (a *agreement) deleteOrChange() string {
	f := pick(a.randomProject, a.decided)
	if a.IntN(4) > 0 || f.index() < 0 || len(f.file.functions) == 1 {
		return a.change()
	}
	f.remove()
	return "delete " + f.name
}

// An account says of each decision, by its text, what has become of it.
type account map[string]whereabouts

type whereabouts struct {
	Fate  decision.Fate
	Lines []string
}

// account takes the fates from log and the lines from blame.
func (a *agreement) account() account {
	all := account{}
	for _, d := range a.log() {
		all[d.Text] = whereabouts{Fate: d.Fate}
	}
	for _, f := range a.files {
		blame := checked[why.Blame](a.t)(a.repo.Blame(a.t.Context(), why.Query{Target: f.path}))
		for _, d := range blame.Decisions {
			w := all[d.Text]
			for _, line := range blame.Lines {
				if slices.Contains(line.Decisions, d.ID) {
					w.Lines = append(w.Lines, fmt.Sprintf("%s:%d", f.path, line.Number))
				}
			}
			all[d.Text] = w
		}
	}
	return all
}

func (a *agreement) log(paths ...string) (decisions []decision.Decision) {
	for d, err := range a.repo.Log(a.t.Context(), why.Filter{Paths: paths}) {
		decisions = append(decisions, checked[decision.Decision](a.t)(d, err))
	}
	return decisions
}

func (a *agreement) check(before account, change string) account {
	now := a.account()
	for _, f := range a.decided {
		// A copy of a deleted function may pass for it.
		hasCopy := slices.ContainsFunc(a.files, func(file *sourceFile) bool {
			return slices.ContainsFunc(file.functions, func(other *function) bool { return other != f && other.family == f.family })
		})
		if gone, w := f.index() < 0, now[f.name]; gone != w.Fate.Stale() && !hasCopy || !w.Fate.Stale() && len(w.Lines) == 0 {
			a.t.Errorf("%s is gone: %t, but its account is %+v", f.name, gone, w)
		}
	}
	for _, f := range a.files {
		a.checkFile(now, f.path)
	}
	a.checkReview(before, now, change)
	return now
}

// checkFile fails unless every command gives a file the living decisions that blame finds there.
func (a *agreement) checkFile(now account, path string) {
	ctx := a.t.Context()
	want := map[string]decision.Fate{}
	for text, w := range now {
		at := slices.IndexFunc(w.Lines, func(line string) bool { return strings.HasPrefix(line, path+":") })
		if at < 0 || w.Fate.Stale() {
			continue
		}
		want[text] = w.Fate
		if e := checked[why.Explanation](a.t)(a.repo.Explain(ctx, why.Query{Target: w.Lines[at]})); living(e.Decisions)[text] != w.Fate {
			a.t.Errorf("explain %s gives %v, but blame has %s there", w.Lines[at], living(e.Decisions), text)
		}
	}
	for command, got := range map[string][]decision.Decision{
		"log":     a.log(path),
		"brief":   checked[why.Brief](a.t)(a.repo.Brief(ctx, why.BriefRequest{Paths: []string{path}})).Decisions,
		"explain": checked[why.Explanation](a.t)(a.repo.Explain(ctx, why.Query{Target: path})).Decisions,
	} {
		if diff := cmp.Diff(want, living(got)); diff != "" {
			a.t.Errorf("blame (-) and %s (+) disagree about %s:\n%s", command, path, diff)
		}
	}
	told := a.hook(path)
	for text := range now {
		_, rest, found := strings.Cut(told, "- "+text+" [")
		tags, _, _ := strings.Cut(rest, "]")
		if _, isThere := want[text]; isThere != (found && !strings.Contains(tags, "stale")) {
			a.t.Errorf("%s lives in %s: %t, but the hook says:\n%s", text, path, isThere, told)
		}
	}
}

func living(decisions []decision.Decision) map[string]decision.Fate {
	fates := map[string]decision.Fate{}
	for _, d := range decisions {
		if !d.Stale {
			fates[d.Text] = d.Fate
		}
	}
	return fates
}

// hook returns what a new session is told on reading a file.
func (a *agreement) hook(path string) string {
	a.sessions++
	event := checked[[]byte](a.t)(json.Marshal(map[string]any{
		"session_id": fmt.Sprint(a.sessions), "cwd": a.git.Dir, "hook_event_name": "PostToolUse",
		"tool_name": "Read", "tool_input": map[string]string{"file_path": path},
	}))
	return string(checked[[]byte](a.t)(why.AgentHook(a.t.Context(), "claude", event, why.Options{})))
}

// checkReview fails unless review disturbs what has become stale, names what has
// been edited, and is silent about what is intact.
func (a *agreement) checkReview(before, now account, change string) {
	review := checked[why.Review](a.t)(a.repo.Review(a.t.Context(), why.ReviewRequest{Range: change}))
	for text, was := range before {
		isIt := func(f why.Finding) bool { return f.Text == text }
		disturbed := slices.ContainsFunc(review.Disturbed, isIt)
		named := disturbed || slices.ContainsFunc(review.Touched, isIt)
		is := now[text].Fate
		if is.Stale() && !was.Fate.Stale() && !disturbed || was.Fate == decision.Intact && is != was.Fate && !named || is == decision.Intact && disturbed {
			a.t.Errorf("%s went from %s to %s, but review %s names it: %t, as disturbed: %t", text, was.Fate, is, change, named, disturbed)
		}
	}
}
