package transfer

import (
	"fmt"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// files maps paths to their text. An empty one is deleted.
type files map[string]string

type repo struct {
	*gittest.Repo
	t      *testing.T
	reader *anchor.Reader
}

func newRepo(t *testing.T) repo {
	r := repo{Repo: gittest.New(t), t: t}
	r.Commit("Start")
	r.reader = anchor.NewReader(history.NewReader(t.Context(), must(gitx.Open(t.Context(), r.Dir))))
	t.Cleanup(r.reader.Close)
	return r
}

func (r repo) commit(parent string, changes files) string {
	r.Git("switch", "-qd", parent)
	for path, text := range changes {
		if text == "" {
			r.Git("rm", "-q", path)
		} else {
			r.Write(path, text)
		}
	}
	return r.Commit("After " + parent)
}

// record returns a decision about all that commit wrote.
func (r repo) record(commit string) decision.Record {
	c := must(r.reader.ChangeOf(commit))
	var draft anchor.Draft
	for _, path := range c.Paths() {
		if err := draft.AddChange(c, path, func(string) bool { return true }); err != nil {
			r.t.Fatal(err)
		}
	}
	return must(draft.Note(c, decision.Record{}))
}

// carried lists the spans of the old commit's decision in the new one, with "~" after those that were edited.
func (r repo) carried(w Rewrite) (spans []string) {
	record, belongs, err := w.Carry(r.t.Context(), r.reader, r.record(w.Old))
	if err != nil {
		r.t.Fatal(err)
	}
	for _, f := range record.Files {
		for _, s := range f.Spans {
			if belongs {
				spans = append(spans, fmt.Sprintf("%s:%d-%d%s", f.Path, s.From, s.To, map[bool]string{true: "~"}[anchor.IsEdited(s)]))
			}
		}
	}
	return spans
}

const (
	top     = "name = shop\nregion = north\n"
	bottom  = "currency = euro\n"
	decided = "limit = fetch_limit(10)\ndelay = pick_delay(20)\n"
	licence = "# Copyright the authors\n# Licensed to everyone\nimport os\n"
)

func TestCarry(t *testing.T) {
	for name, test := range map[string]struct {
		upstream, after files
		trust           Trust
		want            []string
	}{
		"shifted":                  {files{"a.py": "first = 1\n" + top + bottom}, files{"a.py": "first = 1\n" + top + decided + bottom}, Mapped, []string{"a.py:4-5"}},
		"edited":                   {nil, files{"a.py": top + "limit = fetch_limit(10)\ndelay = pick_delay(25)\n" + bottom}, Mapped, []string{"a.py:3-3", "a.py:4-4~"}},
		"wrapped":                  {nil, files{"a.py": top + "limit = fetch_limit(\n  10)\ndelay=pick_delay(20)\n" + bottom}, Told, []string{"a.py:3-5"}},
		"renamed":                  {nil, files{"a.py": "", "b.py": top + decided + bottom}, Told, []string{"b.py:3-4"}},
		"renamed upstream":         {files{"a.py": "", "b.py": top + bottom}, files{"b.py": top + decided + bottom}, Mapped, []string{"b.py:3-4"}},
		"moved to another file":    {nil, files{"b.py": "other = 1\n" + decided}, Told, []string{"b.py:2-3"}},
		"rewritten in place":       {nil, files{"a.py": top + "apply(defaults)\n" + bottom}, Told, []string{"a.py:3-3~"}},
		"skipped for other work":   {nil, files{"a.py": top + "apply(defaults)\n" + bottom}, Mapped, nil},
		"taken out":                {nil, files{"a.py": top + bottom + "apply(defaults)\n"}, Told, nil},
		"already written upstream": {files{"a.py": top + decided + bottom}, files{"b.py": "other = 1\n"}, Told, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepo(t)
			base := r.commit("HEAD", files{"a.py": top + bottom})
			w := Rewrite{Old: r.commit(base, files{"a.py": top + decided + bottom}), Trust: test.trust}
			w.New = r.commit(r.commit(base, test.upstream), test.after)
			if diff := cmp.Diff(test.want, r.carried(w)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestCarryGoesStepByStep(t *testing.T) {
	r := newRepo(t)
	base := r.commit("HEAD", files{"a.py": top + bottom})
	old := r.commit(base, files{"a.py": top + decided + bottom})
	moved := r.commit(old, files{"a.py": top + bottom, "b.py": decided})
	last := files{"b.py": "apply(defaults)\n"}
	w := Rewrite{Old: old, Via: []string{moved, r.commit(moved, last)}, New: r.commit(base, last), Trust: Told}
	if diff := cmp.Diff([]string{"b.py:1-1~"}, r.carried(w)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestProves(t *testing.T) {
	const three = decided + "tries = count_tries(30)\n"
	for name, test := range map[string]struct {
		base, old, candidate files
		want                 bool
	}{
		"the same lines":              {files{"a.py": top}, files{"a.py": top + decided}, files{"a.py": top + decided + bottom}, true},
		"most of them":                {files{"a.py": top}, files{"a.py": top + three}, files{"a.py": top + decided}, true},
		"half of them":                {files{"a.py": top}, files{"a.py": top + decided}, files{"a.py": top + "limit = fetch_limit(10)\n"}, false},
		"a licence":                   {nil, files{"a.py": licence + bottom}, files{"a.py": licence + top}, false},
		"nothing but a comment":       {files{"a.py": top}, files{"a.py": top + "# Keep these sorted\n"}, files{"a.py": "# Keep these sorted\n" + top}, true},
		"comments in another file":    {nil, files{"a.py": licence}, files{"b.py": licence}, false},
		"a new file, renamed":         {nil, files{"a.py": three}, files{"b.py": three}, true},
		"a new file, nearly":          {nil, files{"a.py": three}, files{"b.py": decided}, false},
		"lines that others have":      {files{"c.py": decided}, files{"a.py": decided}, files{"a.py": decided}, false},
		"a copy beside its own file":  {files{"a.py": top}, files{"a.py": top + decided}, files{"b.py": decided}, false},
		"one file of two, as a split": {nil, files{"a.py": decided, "b.py": top + bottom}, files{"a.py": decided}, true},
		"a deletion":                  {files{"a.py": top + decided}, files{"a.py": top}, files{"a.py": top + bottom}, true},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepo(t)
			base := r.commit("HEAD", test.base)
			old := r.commit(base, test.old)
			candidate := must(r.reader.ChangeOf(r.commit(r.commit(base, nil), test.candidate)))
			a := r.record(old).Anchors
			if got := must(EvidenceOf(a, Sought(a), old).Proves(t.Context(), candidate)); got != test.want {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}
