package locate

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

const (
	opening = "import gateway\nimport ledger\n"
	decided = "reply = gateway.post(card, timeout=2)\nledger.write(reply.receipt_number)\nnotify(customer, reply.total)\n"
	closing = "shutdown(pool)\nreport(errors)\n"
)

// world is a repository whose second commit decides three lines of pay.py.
type world struct {
	*gittest.Repo
	t       *testing.T
	db      *cache.Store
	track   Track
	commits []string
	told    int
}

func newWorld(t *testing.T) *world {
	w := &world{Repo: gittest.New(t), t: t, db: cache.New("")}
	w.commit(files{"pay.py": opening + closing})
	w.commit(files{"pay.py": opening + decided + closing})
	w.track = Track{ID: "one", Commit: w.commits[1], Anchors: decision.Anchors{Files: []decision.File{{Path: "pay.py"}}}}
	return w
}

// files maps paths to contents. An empty one deletes its file.
type files map[string]string

func (w *world) commit(changed files) {
	for path, text := range changed {
		if w.Write(path, text); text == "" {
			w.Git("rm", "-qf", path)
		}
	}
	w.commits = append(w.commits, w.Commit("Change"))
}

func (w *world) Order(commit string) uint64 {
	return uint64(1 + slices.IndexFunc(w.commits, func(id string) bool { return strings.HasPrefix(id, commit) }))
}

func (w *world) Tracks(string) []Track { return []Track{w.track} }

func (w *world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// advance opens a locator on the same store, as each command does.
func (w *world) advance(limit Limit) (*Locator, error) {
	repo, err := gitx.Open(w.t.Context(), w.Dir)
	w.check(err)
	reader := anchor.NewReader(history.NewReader(w.t.Context(), repo))
	w.t.Cleanup(reader.Close)
	l := New(w.db, reader, w, w.commits[len(w.commits)-1])
	if w.told == 0 {
		l.Replace(nil, []Track{w.track})
	}
	for ; w.told < len(w.commits); w.told++ {
		l.AddCommit(w.commits[w.told])
	}
	_, err = l.Advance(w.t.Context(), func(string) bool { return true }, limit)
	return l, err
}

// describe returns the fate of the decision, and then its lines.
func (w *world) describe(v *View) string {
	fate, err := v.Fate(w.t.Context(), []Track{w.track})
	w.check(err)
	places, err := v.Of(w.t.Context(), w.track.Key())
	w.check(err)
	words := []string{string(fate)}
	for _, p := range places {
		for _, m := range p.Marks {
			words = append(words, fmt.Sprintf("%s:%d", p.Path, m.Line))
		}
	}
	return strings.Join(words, " ")
}

func (w *world) expect(workTree bool, want string) {
	w.t.Helper()
	l, err := w.advance(Unlimited)
	w.check(err)
	if diff := cmp.Diff(want, w.describe(l.View(workTree))); diff != "" {
		w.t.Errorf("-want +got:\n%s", diff)
	}
}

func TestLinesAreFollowed(t *testing.T) {
	pay := func(middle string) files { return files{"pay.py": opening + middle + closing} }
	edited := func(old, current string) files { return pay(strings.ReplaceAll(decided, old, current)) }
	var busy []files
	for n := range soon + 1 {
		busy = append(busy, pay(fmt.Sprintf("version = %d\n", n)))
	}
	for name, test := range map[string]struct {
		steps []files
		want  string
	}{
		"shifted":          {[]files{pay("setup()\n" + decided)}, "intact pay.py:4 pay.py:5 pay.py:6"},
		"wrapped":          {[]files{edited("(card, ", "(\n    card, ")}, "intact pay.py:3 pay.py:4 pay.py:5 pay.py:6"},
		"renamed":          {[]files{{"pay.py": "", "till.py": opening + decided + closing}}, "intact till.py:3 till.py:4 till.py:5"},
		"moved away":       {[]files{{"pay.py": opening + closing, "till.py": decided}}, "intact till.py:1 till.py:2 till.py:3"},
		"copied":           {[]files{{"till.py": decided}}, "intact pay.py:3 pay.py:4 pay.py:5"},
		"only in a test":   {[]files{{"pay.py": opening + closing, "pay_test.py": decided}}, "gone"},
		"only in a bundle": {[]files{{"pay.py": opening + closing, "dist/pay.js": decided}}, "gone"},
		"made a test":      {[]files{{"pay.py": "", "pay_test.py": opening + decided + closing}}, "gone"},
		"edited":           {[]files{edited("=2", "=20")}, "edited pay.py:3 pay.py:4 pay.py:5"},
		"edited back":      {[]files{edited("=2", "=20"), pay("setup()\n" + decided)}, "intact pay.py:4 pay.py:5 pay.py:6"},
		"cut down":         {[]files{pay("notify(customer, reply.total)\n")}, "mostly_gone pay.py:3"},
		"commented out":    {[]files{pay("# " + strings.Replace(decided, "\n", "\n# ", 2))}, "commented_out pay.py:3 pay.py:4 pay.py:5"},
		"file deleted":     {[]files{{"pay.py": ""}}, "gone"},
		"put back soon":    {[]files{pay(""), pay("setup()\n" + decided)}, "intact pay.py:4 pay.py:5 pay.py:6"},
		"written anew":     {append(busy, pay("setup()\n"+decided)), "gone"},
	} {
		for _, stepwise := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, stepwise=%t", name, stepwise), func(t *testing.T) {
				t.Parallel()
				w := newWorld(t)
				for _, step := range test.steps {
					if stepwise {
						_, err := w.advance(Unlimited)
						w.check(err)
					}
					w.commit(step)
				}
				w.expect(false, test.want)
			})
		}
	}
}

func TestWhatIsBuiltCountsOnlyOnItsOwn(t *testing.T) {
	for want, changed := range map[string]files{
		"intact till.js:1":      {"till.js": "open(drawer)\n", "dist/till.js": "open(drawer)\n"},
		"intact dist/till.js:1": {"dist/till.js": "open(drawer)\n"},
	} {
		w := newWorld(t)
		w.commit(changed)
		w.track = Track{ID: "one", Commit: w.commits[2]}
		w.expect(false, want)
	}
}

func TestOnlyAViewOfTheWorkTreeSeesIt(t *testing.T) {
	w := newWorld(t)
	w.Write("pay.py", opening+closing)
	w.Write("untracked.py", decided)
	w.expect(true, "intact untracked.py:1 untracked.py:2 untracked.py:3")
	w.expect(false, "intact pay.py:3 pay.py:4 pay.py:5")
}

func TestWorkPastTheLimitIsLeftForLater(t *testing.T) {
	w := newWorld(t)
	w.expect(false, "intact pay.py:3 pay.py:4 pay.py:5")
	w.commit(files{"other.py": "pass\n"})
	w.commit(files{"pay.py": opening + closing})
	l, err := w.advance(Limit{Commits: 1, Bytes: Unlimited.Bytes})
	if !errors.Is(err, ErrBehind) {
		t.Fatalf("got %v, want ErrBehind", err)
	}
	if got := w.describe(l.View(false)); !strings.HasPrefix(got, "unchecked") {
		t.Errorf("got %q, want it unchecked", got)
	}
	w.expect(false, "gone")
}

// merge joins a branch that left the history just after the decision.
func (w *world) merge(changed files) {
	w.Git("checkout", "-q", "--detach", w.track.Commit)
	w.commit(changed)
	side := w.commits[len(w.commits)-1]
	w.Git("checkout", "-q", "-")
	w.Git("merge", "-q", "--no-edit", side)
	w.commits = append(w.commits, strings.TrimSpace(w.Git("rev-parse", "HEAD")))
}

func TestAnOldBranchIsMergedWithoutAnotherSearch(t *testing.T) {
	const long = "first()\nsecond()\nthird()\n"
	large := strings.Repeat("unrelated = value\n", 2000)
	for name, test := range map[string]struct {
		main, side files
		want       string
	}{
		"renamed on main": {
			files{"pay.py": "", "till.py": opening + decided + closing + long}, files{"other.py": "pass\n"},
			"intact till.py:3 till.py:4 till.py:5",
		},
		"moved on main, and the file edited on the branch": {
			files{"pay.py": opening + closing, "till.py": decided}, files{"pay.py": opening + decided + closing + long},
			"intact till.py:1 till.py:2 till.py:3",
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.commit(test.main)
			w.commit(files{"large.py": large})
			w.expect(false, test.want)
			w.merge(test.side)
			l, err := w.advance(Unlimited)
			w.check(err)
			if read := l.git.Files.Read; read >= int64(len(large)) {
				t.Errorf("read %d bytes, and so the file that only main has changed", read)
			}
			w.expect(false, test.want)
		})
	}
}
