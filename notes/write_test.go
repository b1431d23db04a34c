package notes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/notes"
)

func TestGitReadsWhatIsWritten(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		for _, count := range []int{1, 300} {
			t.Run(fmt.Sprint(format, "/", count), func(t *testing.T) { writeAndRead(t, format, count) })
		}
	}
}

// writeAndRead adds notes to a tree that holds other files too, and an old note at another depth.
func writeAndRead(t *testing.T, format string, count int) {
	repo := gittest.New(t, "--object-format="+format)
	width := len(repo.Commit("First"))
	name := func(n int) string { return fmt.Sprintf("%02x%0*x", n%256, width-2, n) }
	want := map[string]string{"00.txt": "Not a note\n", "docs/read me": "Nor this\n"}
	for path, text := range want {
		repo.Write(path, text)
	}
	repo.Write("00/00/"+name(0)[4:], "Why: Old\n")
	tip := repo.Commit("Notes of another tool")

	additions := map[string]string{}
	for n := range count {
		text := fmt.Sprintf("Why: %s\n", strings.Repeat("x", 1+n/2*20))
		additions[name(n)], want[name(n)[:2]+"/"+name(n)[2:]] = text, text
	}
	want["00/"+name(0)[2:]] = "Why: Old\n\nWhy: x\n"
	git, err := gitx.Open(t.Context(), repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	objects := git.Objects(t.Context())
	defer objects.Close()
	next, err := notes.NewStore(git, objects).Add(t.Context(), tip, additions)
	if err != nil {
		t.Fatal(err)
	}

	repo.Git("merge", "-q", "--ff-only", next)
	repo.Git("fsck", "--strict")
	got := map[string]string{}
	for path := range strings.SplitSeq(repo.Git("ls-files"), "\n") {
		got[path] = repo.Read(path)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	if ours, gits := repo.Git("rev-parse", "HEAD^{tree}"), repo.Git("write-tree"); ours != gits {
		t.Errorf("the tree is %s, and git would write %s", ours, gits)
	}
}
