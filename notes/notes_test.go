package notes_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/record/recordtest"
	"github.com/gitwhy/git-why/notes"
	"github.com/gitwhy/git-why/trailer"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(gittest.Main(m))
}

func TestMergeLosesNothingInAnyOrder(t *testing.T) {
	paragraph := rapid.OneOf(rapid.Map(recordtest.Record("a1", "b2", "c3"), trailer.Format), rapid.SampledFrom([]string{"a remark\n", "Why: no id\n"}))
	note := rapid.Map(rapid.SliceOfN(paragraph, 0, 3), func(all []string) string { return strings.Join(all, "\n") })
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := note.Draw(t, "a"), note.Draw(t, "b"), note.Draw(t, "c")
		merged := notes.Merge(notes.Merge(a, b), c)
		if diff := cmp.Diff(merged, notes.Merge(c, notes.Merge(b, notes.Merge(c, a)), merged)); diff != "" {
			t.Fatal(diff)
		}
		for _, mark := range []string{"Why-Id: a1\n", "Why-Id: b2\n", "Why-Id: c3\n", "a remark\n", "Why: no id\n"} {
			if got, want := strings.Count(merged, mark), min(1, strings.Count(a+b+c, mark)); got != want {
				t.Fatalf("%q stands %d times in:\n%s", mark, got, merged)
			}
		}
	})
}

func add(t *testing.T, repo *gittest.Repo, tip, commit, note string) {
	t.Helper()
	git, err := gitx.Open(t.Context(), repo.Dir)
	if err == nil {
		objects := git.Objects(t.Context())
		defer objects.Close()
		store := notes.NewStore(git, objects)
		_, err = store.Update(t.Context(), tip, func(tip string) (string, error) {
			return store.Add(t.Context(), tip, map[string]string{commit: note})
		})
	}
	if err != nil {
		t.Error(err)
	}
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	const writers = 12
	repo := gittest.New(t)
	commit := repo.Commit("First")
	var all sync.WaitGroup
	for i := range writers {
		all.Go(func() { add(t, repo, "", commit, fmt.Sprintf("Why: Choice %d\n", i)) })
	}
	all.Wait()
	if note := repo.Git("notes", "--ref=why", "show", commit); strings.Count(note, "Why: Choice") != writers {
		t.Errorf("the note reads:\n%s", note)
	}
	if refs := repo.Git("for-each-ref", "--format=%(refname)", "refs/why"); refs != notes.BackupRef {
		t.Errorf("refs/why holds %q", refs)
	}
}

func TestNoteWrittenByGitIsJoinedUnderOneName(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		repo := gittest.New(t, "--object-format="+format)
		commit := repo.Commit("First")
		repo.Git("notes", "--ref=why", "add", "-m", "Why: By git")
		add(t, repo, repo.Git("rev-parse", notes.Ref), commit, "Why: By us\n")
		if got := repo.Git("ls-tree", "-r", "--name-only", notes.Ref); got != commit[:2]+"/"+commit[2:] {
			t.Errorf("%s: the tree holds %q", format, got)
		}
		if got := repo.Git("notes", "--ref=why", "show"); got != "Why: By git\n\nWhy: By us" {
			t.Errorf("%s: the note reads %q", format, got)
		}
	}
}
