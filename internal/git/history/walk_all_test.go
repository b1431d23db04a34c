package history

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
)

func TestWalkAllYieldsEachCommitOnceWhateverTheClocks(t *testing.T) {
	repo, random := gittest.New(t), rand.New(rand.NewPCG(1, 2))
	commits := []string{repo.Commit("First")}
	for i := range 30 {
		t.Setenv("GIT_COMMITTER_DATE", fmt.Sprint(1_500_000_000+random.IntN(20), " +0000"))
		parent, other := commits[i], commits[random.IntN(len(commits))]
		commits = append(commits, repo.Git("commit-tree", "-m", fmt.Sprint(i), "-p", parent, "-p", other, "HEAD^{tree}"))
	}
	head := commits[len(commits)-1]
	git, err := gitx.Open(t.Context(), repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func(usual int) { perProcess = usual }(perProcess)
	for _, perProcess = range []int{1, 4, 31, 100} {
		var got []string
		for c, err := range NewReader(t.Context(), git).WalkAll(t.Context(), head, func(id string) bool { return slices.Contains(got, id) }) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, c.ID)
		}
		want := strings.Fields(repo.Git("rev-list", head))
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
			t.Errorf("%d to a process (-want +got):\n%s", perProcess, diff)
		}
	}
}
