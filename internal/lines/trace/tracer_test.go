package trace

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

const (
	settings = "region = 'eu-west'\ncurrency = 'euro'\nlanguage = 'german'\n"
	retry    = "def retry(request):\n    pause_between_attempts(request)\n    return send_again(request, attempts)\n"
)

// A world is a scratch repository whose commits are known by their subjects.
type world struct {
	*gittest.Repo
	t *testing.T
}

func newWorld(t *testing.T, options ...string) world { return world{gittest.New(t, options...), t} }

// commit writes files, given as pairs of path and content, and commits them.
func (w world) commit(subject string, files ...string) string {
	for file := range slices.Chunk(files, 2) {
		w.Write(file[0], file[1])
	}
	return w.Commit(subject)
}

func (w world) edit(subject, path, old, current string) string {
	return w.commit(subject, path, strings.Replace(w.Read(path), old, current, 1))
}

func (w world) clone(options ...string) world {
	w.Git("config", "uploadpack.allowFilter", "true")
	clone := *w.Repo
	clone.Dir = w.t.TempDir()
	w.Git(slices.Concat([]string{"clone", "-q"}, options, []string{"file://" + filepath.ToSlash(w.Dir), clone.Dir})...)
	return world{&clone, w.t}
}

func (w world) cacheDir() string { return filepath.Join(w.Dir, ".git", "cache") }

func (w world) tracer(cacheDir string) *Tracer {
	repo, err := gitx.Open(w.t.Context(), w.Dir)
	w.must(err)
	config, err := repo.Config(w.t.Context())
	w.must(err)
	reader := history.NewReader(w.t.Context(), repo)
	reader.Partial = history.IsPartial(config)
	w.t.Cleanup(reader.Close)
	replacements := map[string]string{}
	for line := range strings.Lines(w.Git("for-each-ref", "--format=%(refname) %(objectname)", "refs/replace")) {
		name, id, _ := strings.Cut(line, " ")
		replacements[name] = id
	}
	return New(compare.NewReader(reader), Options{CacheDir: cacheDir, Config: config, Replacements: replacements})
}

func (w world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w world) request(path string, lines ...int) Request {
	return Request{Commit: w.Git("rev-parse", "HEAD"), Path: path, Content: []byte(w.Read(path)), Lines: lines}
}

func (w world) trace(t *Tracer, r Request) []Trail {
	w.t.Helper()
	trails, err := t.Trace(w.t.Context(), r)
	w.must(err)
	return trails
}

func (w world) subject(id string) string {
	if id == "" {
		return "uncommitted"
	}
	return w.Git("log", "-1", "--format=%s", id)
}

// expect checks the blamed commit and the steps of a line of the work tree.
func (w world) expect(path string, line int, blamed string, steps ...string) {
	w.t.Helper()
	trail := w.trace(w.tracer(w.cacheDir()), w.request(path, line))[0]
	got := []string{w.subject(trail.Blamed)}
	for _, s := range trail.Steps {
		text := fmt.Sprintf("%s: %s %s:%d", w.subject(s.Commit), s.Change, s.Path, s.Line)
		if s.End != s.Line {
			text += fmt.Sprint("-", s.End)
		}
		got = append(got, text)
	}
	if diff := cmp.Diff(append([]string{blamed}, steps...), got); diff != "" {
		w.t.Errorf("%s:%d (-want +got):\n%s", path, line, diff)
	}
}

func TestTraceThroughEveryKindOfChange(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, "--object-format="+format)
			for _, setting := range []string{"color.ui=always", "diff.noprefix=true", "blame.showRoot=true", "blame.markIgnoredLines=true", "log.follow=true", "core.abbrev=5"} {
				key, value, _ := strings.Cut(setting, "=")
				w.Git("config", key, value)
			}
			w.commit("start", "app.py", settings, "lib/a [b].py", "import os\n")
			w.commit("write", "app.py", settings+retry)
			w.edit("wrap", "app.py", "(request, attempts)", "(\n        request,\n        attempts)")
			w.edit("join", "app.py", "(\n        request,\n        attempts)", "(request, attempts)")
			w.commit("split", "app.py", settings, "lib/a [b].py", "import os\n"+retry)
			w.Git("mv", "lib/a [b].py", "nét.py")
			w.edit("rename", "nét.py", "attempts)\n", "attempts + 1)\n")
			w.commit("tabs", "nét.py", strings.NewReplacer("    ", "\t", "\n", "\r\n").Replace(w.Read("nét.py")))
			w.expect("nét.py", 4, "rename", "tabs: reformatted nét.py:4", "rename: edited nét.py:4", "split: moved lib/a [b].py:4",
				"join: reformatted app.py:6", "wrap: reformatted app.py:6-8", "write: added app.py:6")
		})
	}
}

func TestCopiesAndReplacementsAreNew(t *testing.T) {
	w := newWorld(t)
	w.commit("write", "app.py", settings+retry, "main.go", "func load() error {\n\treadSettings(path)\n\treturn nil\n}\n")
	w.commit("copy", "app.py", settings+retry+"debug = True\n", "other.py", retry,
		"main.go", "func notify(user User) error {\n\tmailer.Send(user.Address)\n\treturn nil\n}\n")
	w.expect("other.py", 2, "copy", "copy: added other.py:2")
	w.expect("main.go", 3, "write", "copy: added main.go:3")
	w.expect("main.go", 4, "write", "copy: added main.go:4")

	w.Git("rm", "-q", "app.py")
	w.commit("move and copy", "lib/app.py", settings+retry+"debug = True\n", "twin.py", settings+retry)
	w.expect("lib/app.py", 5, "write", "move and copy: moved lib/app.py:5", "write: added app.py:5")
	if steps := w.trace(w.tracer(""), w.request("twin.py", 5))[0].Steps; len(steps) != 1 {
		t.Errorf("the copy of a renamed file has steps %+v", steps)
	}
}

func TestMerges(t *testing.T) {
	w := newWorld(t)
	w.commit("start", "app.py", settings+"\n\n")
	w.Git("switch", "-qc", "topic")
	w.commit("write", "app.py", settings+"\n\n"+retry)
	w.Git("switch", "-q", "main")
	w.Git("mv", "app.py", "core.py")
	w.edit("rename", "core.py", "eu-west", "eu-north")
	w.Git("merge", "--no-commit", "topic")
	w.edit("merge", "core.py", "attempts)\n", "attempts + 1)\n")
	w.expect("core.py", 1, "rename", "rename: edited core.py:1", "start: added app.py:1")
	w.expect("core.py", 7, "write", "merge: moved core.py:7", "write: added app.py:7")
	w.expect("core.py", 8, "merge", "merge: edited core.py:8", "write: added app.py:8")
}

func TestCommitsOlderThanTheirParents(t *testing.T) {
	w := newWorld(t)
	at := func(year string) { t.Setenv("GIT_COMMITTER_DATE", year+"-01-01T00:00:00Z") }
	at("2020")
	w.commit("start", "app.py", settings+"\n\n"+retry)
	w.Git("switch", "-qc", "topic")
	at("2001")
	w.edit("early", "app.py", "attempts)\n", "attempts + 1)\n")
	w.Git("switch", "-q", "main")
	at("2021")
	w.edit("late", "app.py", "eu-west", "eu-north")
	w.Git("merge", "topic")
	w.expect("app.py", 8, "early", "early: edited app.py:8", "start: added app.py:8")
}

func TestRevertsRestoreLines(t *testing.T) {
	w := newWorld(t)
	w.commit("start", "app.py", settings)
	w.commit("write", "app.py", settings+retry, "new.py", "limit = lookup(table)\n")
	for _, subject := range []string{"revert", "reapply"} {
		w.Git("revert", "--no-edit", "HEAD")
		w.Git("commit", "--amend", "-m", subject, "-m", w.Git("log", "-1", "--format=%b"))
	}
	w.expect("app.py", 5, "reapply", "reapply: restored app.py:5", "write: added app.py:5")
	w.expect("new.py", 1, "reapply", "reapply: restored new.py:1", "write: added new.py:1")

	w.edit("Drop the pause", "app.py", "    pause_between_attempts(request)\n", "")
	w.commit(`Revert "Drop the pause"`+"\n\nThis reverts commit 0123456789abcdef.", "app.py", settings+retry)
	w.expect("app.py", 5, `Revert "Drop the pause"`, `Revert "Drop the pause": restored app.py:5`, "reapply: restored app.py:5", "write: added app.py:5")

	edit := w.edit("edit", "app.py", "eu-west", "eu-north")
	w.edit("undo\n\nThis reverts commit "+edit[:9]+" (edit).\nThis reverts commit 0123456789abcdef.", "app.py", "eu-north", "eu-west")
	w.expect("app.py", 1, "undo", "undo: restored app.py:1", "start: added app.py:1")
}

func TestIgnoredRevisions(t *testing.T) {
	w := newWorld(t)
	w.commit("write", "app.py", retry)
	sweep := w.edit("sweep", "app.py", "attempts)\n", "attempts + 1)\n")
	w.Git("config", "blame.ignoreRevsFile", "missing")
	w.expect("app.py", 3, "sweep", "sweep: edited app.py:3", "write: added app.py:3")
	w.Write(".git-blame-ignore-revs", "\ufeff"+sweep+" # sweep\r\nnot an id\r\n"+strings.Repeat("1", 40)+"\r\n")
	w.expect("app.py", 3, "write", "sweep: edited app.py:3", "write: added app.py:3")
}

func TestUncommittedText(t *testing.T) {
	w := newWorld(t)
	trails := w.trace(w.tracer(""), Request{Path: "app.py", Content: []byte(retry), Lines: []int{1}})
	if want := []Trail{{Steps: []Step{{Path: "app.py", Line: 1, End: 1, Text: "def retry(request):", Change: Added}}}}; !cmp.Equal(want, trails) {
		t.Errorf("on an unborn branch: %+v", trails)
	}
	w.commit("write", "app.py", settings+retry)
	w.Write("app.py", "import os\r\n"+strings.ReplaceAll(strings.Replace(settings, "eu-west", "eu-north", 1), "\n", "\r\n"))
	w.Write("untracked.py", retry)
	w.expect("app.py", 1, "uncommitted", "uncommitted: added app.py:1")
	w.expect("app.py", 2, "uncommitted", "uncommitted: edited app.py:2", "write: added app.py:1")
	w.expect("app.py", 3, "write", "write: added app.py:2")
	w.expect("untracked.py", 2, "uncommitted", "uncommitted: moved untracked.py:2", "write: added app.py:5")
	w.Git("checkout", "app.py")
	w.Git("mv", "app.py", "core.py")
	w.expect("core.py", 2, "write", "uncommitted: moved core.py:2", "write: added app.py:2")
}

func TestIncompleteClones(t *testing.T) {
	w := newWorld(t)
	w.commit("write", "app.py", retry)
	w.edit("edit", "app.py", "attempts)\n", "attempts + 1)\n")
	whole := []string{"edit: edited app.py:3", "write: added app.py:3"}

	shallow := w.clone("--depth=1")
	shallow.expect("app.py", 3, "edit", "edit: unknown app.py:3")
	shallow.Git("fetch", "--unshallow")
	shallow.expect("app.py", 3, "edit", whole...)

	partial := w.clone("--filter=blob:none")
	url := partial.Git("remote", "get-url", "origin")
	partial.Git("remote", "set-url", "origin", url+"-gone")
	partial.expect("app.py", 3, "edit", "edit: unknown app.py:3")
	partial.Git("remote", "set-url", "origin", url)
	partial.expect("app.py", 3, "edit", whole...)
}

func TestWhatCannotBeFollowedIsUnknown(t *testing.T) {
	w := newWorld(t)
	long := strings.Repeat("é=1;", 100_000)
	w.commit("write", "logo.png", "\x00PNG\n", "app.js", long+"\n", "big.txt", strings.Join(numbered("old value %d", 20_001), "\n"))
	w.commit("change", "logo.png", "now text\n", "app.js", long+"b=2;\n", "big.txt", strings.Join(numbered("new value %d", 20_001), "\n"))
	w.expect("logo.png", 1, "change", "change: unknown logo.png:1")
	w.expect("big.txt", 7, "change", "change: unknown big.txt:7")
	w.commit("binary", "logo.png", "\x00GIF\n")
	w.expect("logo.png", 1, "binary", "binary: unknown logo.png:1")
	w.expect("app.js", 1, "change", "change: edited app.js:1", "write: added app.js:1")
}

func TestBadRequests(t *testing.T) {
	w := newWorld(t)
	head := w.commit("write", "lib/app.py", retry)
	for _, path := range []string{"missing.py", "lib"} {
		if _, err := w.tracer("").Trace(t.Context(), Request{Commit: head, Path: path, Lines: []int{1}}); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v", path, err)
		}
	}
	for _, line := range []int{0, 4} {
		if _, err := w.tracer("").Trace(t.Context(), w.request("lib/app.py", line)); err == nil {
			t.Errorf("line %d was traced", line)
		}
	}
}
