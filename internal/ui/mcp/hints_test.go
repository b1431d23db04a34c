package mcp

import (
	"strings"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

func TestErrorsNameArgumentsAndNoFlags(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("old.py", "charge(attempts=3)\n")
	repo.Commit("Pay\n\nWhy: Retry three times")
	repo.Git("rm", "old.py")
	repo.Commit("Stop paying")
	c := connect(t, repo.Dir)
	for _, text := range []string{
		c.call("explain", arguments{"path": "old.py", "line": 1}, "error", `pass "rev": "`),
		c.call("explain", arguments{"path": "typo.py"}, "error", `"rev" asks about the past`),
		c.call("note", arguments{"decision": "Stop", "supersedes": []string{"zzzzzz"}}, "error", `log with "all"`),
		c.call("note", arguments{"decision": "Use ghp_" + strings.Repeat("aB3dE5gH7jK9", 3)}, "error", "remove it"),
	} {
		if strings.Contains(text, "--") {
			t.Errorf("names a flag: %s", text)
		}
	}
}
