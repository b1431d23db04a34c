package hook

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("broken") }

// TestFailuresAreLoggedInSilence covers what a script cannot bring about.
func TestFailuresAreLoggedInSilence(t *testing.T) {
	start := `{"hook_event_name": "SessionStart"}`
	huge := strings.NewReader(start + strings.Repeat(" ", maxInput+1<<20))
	for want, input := range map[string]io.Reader{"panic: broken": panicking{}, "more than 32 MiB": huge} {
		repo := gittest.New(t)
		repo.Commit("Begin\n\nWhy: Something to tell")
		t.Chdir(repo.Dir)
		var out strings.Builder
		Run(t.Context(), []string{"claude"}, input, &out, "")
		if log := repo.Read(".git/why/hook-errors.log"); out.Len() > 0 || !strings.Contains(log, want) {
			t.Errorf("printed %q and logged %q, want %q logged", &out, log, want)
		}
	}
	if huge.Len() > 0 {
		t.Error("the agent was left with a broken pipe")
	}
}
