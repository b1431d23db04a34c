package history

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/gittest"
)

func TestTouchingTakesMorePathsThanACommandLine(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("other", "text\n")
	repo.Commit("Other")
	repo.Write("wanted", "text\n")
	wanted := repo.Commit("Wanted")
	const empty = "commit refs/heads/long\ncommitter Dev <dev@example.com> 2000000000 +0000\ndata 0\n"
	load := exec.CommandContext(t.Context(), "git", "-C", repo.Dir, "fast-import", "--quiet")
	load.Stdin = strings.NewReader(empty + "from " + wanted + "\n" + strings.Repeat(empty, Recent))
	if err := load.Run(); err != nil {
		t.Fatal(err)
	}
	git, err := gitx.Open(t.Context(), repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	many := []string{"wanted"}
	for i := range 500 {
		many = append(many, fmt.Sprintf("%0100d", i))
	}
	for _, paths := range [][]string{many, {"wanted", "not\nother"}} {
		commits, err := (&Reader{Git: git, commits: map[string]Commit{}}).Touching(t.Context(), paths, nil, "long")
		if err != nil || len(commits) < Recent || !slices.Equal(IDs(commits[Recent:]), []string{wanted}) {
			t.Errorf("for %d paths, got %d commits, %v", len(paths), len(commits), err)
		}
	}
}
