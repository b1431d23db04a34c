package why_test

import (
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/why"
)

func callClaudesHook(t *testing.T, repo *gittest.Repo, members string) string {
	input := fmt.Sprintf(`{"session_id": "s", "cwd": %q, %s}`, repo.Dir, members)
	reply, err := why.AgentHook(t.Context(), "claude", []byte(input), why.Options{})
	if err != nil {
		t.Error(err)
	}
	return string(reply)
}

func TestAgentGetsTheBriefOnceTheIndexIsBuilt(t *testing.T) {
	repo := gittest.New(t)
	const commit = "commit refs/heads/main\ncommitter Dev <dev@example.com> 1700000000 +0000\ndata <<END\n%s\nEND\n"
	load := exec.CommandContext(t.Context(), "git", "-C", repo.Dir, "fast-import", "--quiet")
	load.Stdin = strings.NewReader(fmt.Sprintf(commit, "Begin\n\nWhy: Start small") + strings.Repeat(fmt.Sprintf(commit, "More"), 4000))
	if err := load.Run(); err != nil {
		t.Fatal(err)
	}
	if reply := callClaudesHook(t, repo, `"hook_event_name": "SessionStart"`); reply != "" {
		t.Fatalf("the hook waited for the index: %s", reply)
	}
	opened, err := why.Open(t.Context(), repo.Dir, why.Options{})
	if err == nil {
		_, err = opened.Status(t.Context()) // builds it
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []bool{true, false} {
		if reply := callClaudesHook(t, repo, `"hook_event_name": "UserPromptSubmit"`); strings.Contains(reply, "Start small") != want {
			t.Errorf("got %q, want the brief: %t", reply, want)
		}
	}
}

func TestAgentsParallelReadsBringADecisionOnce(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("pay.py", "charge(attempts=3)\n")
	repo.Commit("Pay\n\nWhy: Retry three times")
	var told atomic.Int32
	var hooks sync.WaitGroup
	for range 4 {
		hooks.Go(func() {
			if callClaudesHook(t, repo, `"hook_event_name": "PostToolUse", "tool_name": "Read", "tool_input": {"file_path": "pay.py"}`) != "" {
				told.Add(1)
			}
		})
	}
	hooks.Wait()
	if told.Load() != 1 {
		t.Errorf("told %d times", told.Load())
	}
}
