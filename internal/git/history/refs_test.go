package history

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func summary(r Refs) map[string]string {
	all := map[string]string{"head": r.Head, "branch": r.Branch}
	all["default"], all["its tip"] = r.Default()
	for name, id := range r.IDs {
		if all[name] = id; id == unread {
			all[name] = r.Tip(name[len("refs/heads/"):])
		}
	}
	return all
}

func TestRefFilesAgreeWithGit(t *testing.T) {
	scratch := gittest.New(t)
	scratch.Commit("First")
	git, err := gitx.Open(t.Context(), scratch.Dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{
		{"tag", "-a", "-m", "A tag", "v1"},
		{"switch", "-qc", "topic/one"},
		{"notes", "--ref=why", "add", "-m", "Why: x"},
		{"update-ref", "refs/remotes/up/trunk", "HEAD"},
		{"symbolic-ref", "refs/remotes/up/HEAD", "refs/remotes/up/trunk"},
		{"pack-refs", "--all"},
		{"commit", "--allow-empty", "-m", "Second"},
		{"update-ref", "refs/notes/remotes/up/why", "refs/notes/why"},
		{"update-ref", "-d", "refs/notes/why"},
		{"replace", "HEAD~1", "HEAD"},
		{"branch", "-m", "main", "renamed"},
		{"symbolic-ref", "refs/heads/trunk", "refs/heads/renamed"},
		{"symbolic-ref", "HEAD", "refs/heads/trunk"},
		{"symbolic-ref", "--delete", "refs/remotes/up/HEAD"},
		{"symbolic-ref", "refs/heads/main", "refs/heads/trunk"},
		{"switch", "-q", "--detach"},
	} {
		scratch.Git(args...)
		want, err := askRefs(t.Context(), git)
		got, ok := readRefFiles(git)
		if diff := cmp.Diff(summary(want), summary(got)); err != nil || !ok || diff != "" {
			t.Errorf("after %q: %v, %t (-git +ours):\n%s", args, err, ok, diff)
		}
	}
}
