package history

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
)

func TestDiffAgreesWithGit(t *testing.T) {
	repo, random := gittest.New(t), rand.New(rand.NewPCG(1, 2))
	git, err := gitx.Open(t.Context(), repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	reader := NewReader(t.Context(), git)
	defer reader.Close()
	anyPath := func() string {
		folders := []string{"", "a/", "a/b c/", "a.d/"}
		return fmt.Sprintf("%s%s%d", folders[random.IntN(len(folders))], strings.Repeat("a-", random.IntN(3)), random.IntN(30))
	}
	for range 200 {
		repo.Write(anyPath(), "first")
	}
	previous := repo.Commit("Start")
	for round := range 20 {
		for range 1 + random.IntN(6) {
			repo.Write(anyPath(), fmt.Sprint(round))
		}
		repo.Git("rm", "-qf", "--ignore-unmatch", anyPath())
		commit := repo.Commit("Change")
		changes, err := reader.Diff(Pair{previous + "^{tree}", commit + "^{tree}"})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range changes[0] {
			got = append(got, c.Path)
		}
		want := strings.Split(strings.TrimSpace(repo.Git("diff", "--name-only", "--no-renames", previous, commit)), "\n")
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("round %d, -git +ours:\n%s", round, diff)
		}
		previous = commit
	}
}
