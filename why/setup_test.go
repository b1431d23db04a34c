package why_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/why"
)

type approverFunc func(why.FileChange) (bool, error)

func (f approverFunc) Approve(_ context.Context, c why.FileChange) (bool, error) { return f(c) }

func setUpWith(t *testing.T, scratch *gittest.Repo, approve approverFunc) (why.SetupReport, error) {
	t.Helper()
	repo, err := why.Open(t.Context(), scratch.Dir, why.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return repo.Setup(t.Context(), why.SetupRequest{NoSync: true, Approver: approve})
}

func TestSetupMakesOnlyApprovedChanges(t *testing.T) {
	scratch := gittest.New(t)
	config := scratch.Read(".git/config")
	report, err := setUpWith(t, scratch, func(c why.FileChange) (bool, error) { return c.Path == "AGENTS.md", nil })
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range report.Changes {
		if c.Made != (c.Path == "AGENTS.md") || c.Made && scratch.Read(c.Path) != string(c.After) {
			t.Errorf("%s: made is %v, or the file is not what was shown", c.Path, c.Made)
		}
	}
	if status := scratch.Git("status", "--porcelain"); status != "?? AGENTS.md" || scratch.Read(".git/config") != config {
		t.Errorf("a declined change was made: %s", status)
	}
}

func TestSetupStopsWhenTheApproverFails(t *testing.T) {
	quit, asked := errors.New("quit"), 0
	_, err := setUpWith(t, gittest.New(t), func(why.FileChange) (bool, error) { asked++; return true, quit })
	if !errors.Is(err, quit) || asked != 1 {
		t.Errorf("asked %d times, and got %v", asked, err)
	}
}

func TestSetupKeepsWhatWasWrittenWhileItAsked(t *testing.T) {
	scratch := gittest.New(t)
	_, err := setUpWith(t, scratch, func(c why.FileChange) (bool, error) {
		if c.Path == "AGENTS.md" || c.Path == ".git/hooks/post-commit" {
			scratch.Write(c.Path, "mine\n")
		}
		return true, nil
	})
	for _, path := range []string{"AGENTS.md", ".git/hooks/post-commit"} {
		if err == nil || !strings.Contains(err.Error(), path) || scratch.Read(path) != "mine\n" {
			t.Errorf("%s was overwritten: %v", path, err)
		}
	}
}
