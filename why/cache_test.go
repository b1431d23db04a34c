package why_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/why"
)

// answers asks each kind of question, and returns the answers as text.
func answers(t *testing.T, scratch *gittest.Repo) string {
	t.Helper()
	ctx := t.Context()
	repo, err := why.Open(ctx, scratch.Dir, why.Options{})
	var all strings.Builder
	add := func(text []byte, err error) {
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&all, "%s\n", text)
	}
	add(nil, err)
	for d, err := range repo.Log(ctx, why.Filter{All: true}) {
		add(nil, err)
		add(json.Marshal(d))
	}
	for path := range strings.FieldsSeq(scratch.Git("ls-files", "*.txt")) {
		brief, err := repo.Brief(ctx, why.BriefRequest{Paths: []string{path}})
		add(nil, err)
		add(json.Marshal(brief.Decisions))
		explanation, err := repo.Explain(ctx, why.Query{Target: path + ":1", History: true})
		add(nil, err)
		add(json.Marshal(explanation))
	}
	status, err := repo.Status(ctx)
	add(nil, err)
	add(json.Marshal(status))
	add(repo.Markdown(ctx))
	return all.String()
}

// spoilers are the ways in which a cache can be of no use.
func spoilers(random *rand.Rand) map[string]func(dir string) error {
	eachFile := func(change func([]byte) []byte) func(string) error {
		return func(dir string) error {
			return filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
				if data, _ := os.ReadFile(path); err == nil && len(data) > 0 {
					return os.WriteFile(path, change(data), 0o600)
				}
				return err
			})
		}
	}
	return map[string]func(string) error{
		"missing":   os.RemoveAll,
		"truncated": eachFile(func(data []byte) []byte { return data[:len(data)/2] }),
		"flipped":   eachFile(func(data []byte) []byte { data[random.IntN(len(data))] ^= 1; return data }),
		"unwritable": func(dir string) error {
			_ = os.RemoveAll(dir)
			return os.WriteFile(dir, nil, 0o600)
		},
	}
}

// change does one random thing to the history.
func change(t *testing.T, scratch *gittest.Repo, random *rand.Rand, n int) {
	t.Helper()
	files := strings.Fields(scratch.Git("ls-files", "*.txt"))
	file := files[random.IntN(len(files))]
	rewrite := func() { scratch.Write(file, fmt.Sprintf("value_%d = compute_%d()\n", n, n)+scratch.Read(file)) }
	switch random.IntN(8) {
	case 0, 1:
		rewrite()
		scratch.Commit(fmt.Sprintf("Change %d\n\nWhy: Choice %d\nWhy-Supersedes: choice%d\nWhy-Id: choice%[1]d", n, n, random.IntN(n+2)))
	case 2:
		rewrite()
		scratch.Commit(fmt.Sprint("Change ", n))
		repo, err := why.Open(t.Context(), scratch.Dir, why.Options{})
		if err == nil {
			_, err = repo.Record(t.Context(), why.Note{Text: fmt.Sprint("Note ", n), Files: []string{file}})
		}
		if err != nil {
			t.Fatal(err)
		}
	case 3:
		scratch.Git("mv", file, fmt.Sprintf("moved%d.txt", n))
		scratch.Commit(fmt.Sprint("Move ", n))
	case 4:
		rewrite()
		scratch.Commit(fmt.Sprintf("Change %d\n\nWhy: Brief choice %[1]d", n))
		answers(t, scratch)
		scratch.Git("revert", "--no-edit", "HEAD")
	case 5:
		scratch.Git("commit", "-q", "--amend", "--allow-empty", "-m", fmt.Sprint("Reworded ", n))
	default:
		commits := strings.Fields(scratch.Git("rev-list", "--branches", "--topo-order", "-n6"))
		scratch.Git("switch", "-qC", fmt.Sprint("branch", n%3), commits[random.IntN(len(commits))])
	}
}

func TestCacheChangesNoAnswer(t *testing.T) {
	for seed := range uint64(2) {
		random, scratch := rand.New(rand.NewPCG(seed, 1)), gittest.New(t)
		scratch.Write("a.txt", "the first file\nhas some lines\nof its own\n")
		scratch.Write("b.txt", "another one\nwith other words\nin it\n")
		scratch.Git("config", "why.export", "manual")
		scratch.Commit("First")
		cache := filepath.Join(scratch.Dir, ".git", "why", "cache")
		for n := range 24 {
			change(t, scratch, random, n)
			cached := answers(t, scratch)
			if n%6 != 5 {
				continue
			}
			for name, spoil := range spoilers(random) {
				kept := filepath.Join(t.TempDir(), "cache")
				must(t, os.CopyFS(kept, os.DirFS(cache)), spoil(cache))
				if diff := cmp.Diff(cached, answers(t, scratch)); diff != "" {
					t.Fatalf("seed %d, step %d, cache %s (-with +without):\n%s", seed, n, name, diff)
				}
				must(t, os.RemoveAll(cache), os.CopyFS(cache, os.DirFS(kept)))
			}
		}
	}
}

// A history this long is kept in a base file, whose damage shows only when it is read.
func TestDamageFoundWhileAnsweringIsMended(t *testing.T) {
	scratch := gittest.New(t)
	var stream strings.Builder
	for n := range 600 {
		message := fmt.Sprintf("Change\n\nWhy: Choice %d\nWhy-File: .\n", n)
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Dev <dev@example.com> %d +0000\ndata %d\n%s\n", 1_700_000_000+n, len(message), message)
	}
	git, err := gitx.Open(t.Context(), scratch.Dir)
	must(t, err)
	_, err = git.Do(t.Context(), gitx.Command{Args: []string{"fast-import"}, Stdin: strings.NewReader(stream.String())})
	must(t, err)
	want := answers(t, scratch)
	bases, _ := filepath.Glob(filepath.Join(scratch.Dir, ".git", "why", "cache", "*.base"))
	if len(bases) != 1 {
		t.Fatalf("the cache has the bases %q", bases)
	}
	data, err := os.ReadFile(bases[0])
	data[len(data)/2] ^= 1
	must(t, err, os.WriteFile(bases[0], data, 0o600))
	if diff := cmp.Diff(want, answers(t, scratch)); diff != "" {
		t.Errorf("(-whole +damaged):\n%s", diff)
	}
	if _, err := os.Stat(bases[0]); err == nil {
		t.Error("the damaged file is still there")
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}
