package why_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/why"
)

const (
	payHead = "import gateway\nimport logging\nimport timeouts\n"
	payBody = "retry_attempts = 3\n\ndelay_between_attempts = 150\n"
)

func TestLocateLeadsToThePresentLines(t *testing.T) {
	scratch := gittest.New(t)
	scratch.Git("remote", "add", "origin", "git@github.com:shop/billing.git")
	scratch.Write("pay.py", payHead)
	scratch.Commit("Begin")
	scratch.Write("pay.py", payHead+payBody)
	scratch.Write("NEWS.md", "Charges are tried again.\n")
	scratch.Write("deps.lock", "first_library = 1\nsecond_library = 2\nthird_library = 3\n")
	decided := scratch.Commit("Retry (#7)\n\nWhy: Retry three times\nWhy-Id: retry00000")
	scratch.Git("mv", "pay.py", "charge.py")
	head := scratch.Commit("Rename")
	scratch.Write("charge.py", "import os\n"+payHead+payBody)
	repo := checked[*why.Repo](t)(why.Open(t.Context(), scratch.Dir, why.Options{}))
	locate := func(request why.LocateRequest) why.Location {
		return checked[[]why.Location](t)(repo.Locate(t.Context(), request))[0]
	}

	excerpt, blob := []string{"retry_attempts = 3", "", "delay_between_attempts = 150"}, "https://github.com/shop/billing/blob/"+head
	got := locate(why.LocateRequest{IDs: []string{"retry"}, Committed: true})
	want := []why.Spot{
		{Path: "charge.py", Line: 4, EndLine: 6, Excerpt: excerpt, URL: blob + "/charge.py#L4-L6"},
		{Path: "NEWS.md", Line: 1, EndLine: 1, Excerpt: []string{"Charges are tried again."}, URL: blob + "/NEWS.md?plain=1#L1-L1"},
	}
	if diff := cmp.Diff(want, got.Spots[:2]); diff != "" {
		t.Errorf("in HEAD (-want +got):\n%s", diff)
	}
	if got.Commit.ID != decided || got.Commit.Page() != "https://github.com/shop/billing/pull/7" {
		t.Errorf("the commit is %+v", got.Commit)
	}
	if diff := cmp.Diff(why.Spot{Path: "charge.py", Line: 5, EndLine: 7, Excerpt: excerpt}, locate(why.LocateRequest{IDs: []string{"retry"}}).Spots[0]); diff != "" {
		t.Errorf("in the work tree (-want +got):\n%s", diff)
	}

	pending := checked[why.Recorded](t)(repo.Record(t.Context(), why.Note{Text: "Ask the system", Files: []string{"charge.py:1", "**/*.py"}}))
	wantPending := why.Location{ID: pending.Decision.ID, Spots: []why.Spot{{Path: "charge.py", Line: 1, EndLine: 1, Excerpt: []string{"import os"}}}}
	if diff := cmp.Diff(wantPending, locate(why.LocateRequest{IDs: []string{pending.Decision.ID}})); diff != "" {
		t.Errorf("pending (-want +got):\n%s", diff)
	}
	if _, err := repo.Locate(t.Context(), why.LocateRequest{IDs: []string{"nothing"}}); !errors.Is(err, why.ErrNoDecision) {
		t.Errorf("an unknown id gives %v", err)
	}
	if name := checked[string](t)(repo.Name(t.Context())); name != "billing" {
		t.Errorf("the project is called %q", name)
	}
}

func TestLocateAFolderAndADeletedFile(t *testing.T) {
	scratch := gittest.New(t)
	scratch.Write("src/pay.py", payHead)
	scratch.Write("old.py", payBody)
	scratch.Commit("Begin")
	repo := checked[*why.Repo](t)(why.Open(t.Context(), scratch.Dir, why.Options{}))
	scratch.Write("other.py", "unrelated = 1\n")
	scratch.Commit("Go on")
	id := checked[why.Recorded](t)(repo.Record(t.Context(), why.Note{Text: "Stay small", Files: []string{"src", "old.py"}, Commit: "HEAD"})).Decision.ID
	scratch.Git("rm", "-q", "old.py")
	scratch.Commit("Remove")
	got := checked[[]why.Location](t)(repo.Locate(t.Context(), why.LocateRequest{IDs: []string{id}, Committed: true}))
	if diff := cmp.Diff([]why.Spot{{Path: "src"}}, got[0].Spots); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
