package why_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/why"
)

func TestErrorsCanBeToldApartAndNameNoFlag(t *testing.T) {
	scratch := gittest.New(t)
	scratch.Write("old.py", "charge(attempts=3)\n")
	scratch.Commit("Pay\n\nWhy: Retry\nWhy-Id: aaaa11\nWhy: Log\nWhy-Id: aaaa22")
	scratch.Git("rm", "old.py")
	scratch.Write("decisions.md", "# Mine\n")
	scratch.Commit("Stop paying")
	ctx := t.Context()
	repo, err := why.Open(ctx, scratch.Dir, why.Options{})
	if err != nil {
		t.Fatal(err)
	}
	failure := func(_ any, err error) error { return err }
	token := "ghp_" + strings.Repeat("aB3dE5gH7jK9", 3)
	for _, c := range []struct{ got, want error }{
		{failure(repo.Show(ctx, "zzzzzz")), why.ErrNoDecision},
		{failure(repo.Show(ctx, "aaaa")), why.ErrAmbiguousID},
		{failure(repo.Explain(ctx, why.Query{Target: "typo.py"})), why.ErrNoFile},
		{failure(repo.Explain(ctx, why.Query{Target: "old.py:1"})), why.ErrNoFile},
		{failure(repo.Record(ctx, why.Note{Text: "x", Files: []string{"typo.py:1"}})), why.ErrNoFile},
		{failure(repo.Explain(ctx, why.Query{Target: "old.py", Rev: "nowhere"})), why.ErrNoCommit},
		{failure(repo.Retire(ctx, "aaaa11", token)), why.ErrSecret},
		{failure(repo.Export(ctx, why.ExportRequest{})), why.ErrForeignFile},
	} {
		if !errors.Is(c.got, c.want) || strings.Contains(c.got.Error(), "--") {
			t.Errorf("got %v, want %q and no flag", c.got, c.want)
		}
	}
}
