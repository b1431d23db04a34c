package lsp

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

var altered = strings.Replace(imports+retries, "150", "900", 1)

func lines(from, to int) span { return span{position{from, 0}, position{to + 1, 0}} }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, reason string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), reason) {
		t.Fatalf("the error is %v, want %q", err, reason)
	}
}

// disturb alters the decision's last line and saves, and returns the actions to keep, supersede and retire.
func disturb(t *testing.T) (*gittest.Repo, *client, string, []codeAction) {
	repo, uri := project(t, "pay.py")
	c := connect(t, capable)
	c.open(uri, altered)
	c.hinted(2)
	repo.Write("pay.py", altered)
	return repo, c, uri, c.actions(uri, span{position{2, 3}, position{2, 3}}, kindFix)
}

func TestHintsFollowUnsavedEdits(t *testing.T) {
	repo, uri := project(t, "pay.py")
	c := connect(t, capable)
	c.open(uri, "import os\n"+altered)
	if hint := c.hinted(3)[0]; !strings.Contains(hint.Message, "Retry three times") || hint.Code != "retry00000" {
		t.Errorf("the hint is %+v", hint)
	}
	c.edit(uri, imports+strings.ReplaceAll(retries, " = ", "=")) // a reformat disturbs nothing
	c.hinted()
	c.edit(uri, imports)
	c.hinted(0)
	c.edit(uri, altered)
	c.hinted(2)
	repo.Write("pay.py", altered)
	repo.Commit("Wait longer")
	c.hinted()
	c.edit(uri, "")
	c.hinted(0)
	c.notify("didClose", object{"textDocument": object{"uri": uri}})
	c.hinted()
}

func TestActionsStandOnlyAtAHint(t *testing.T) {
	_, c, uri, answers := disturb(t)
	titles := func(actions []codeAction) []string {
		return lists.Map(actions, func(a codeAction) string { return a.Title })
	}
	equal(t, titles(answers), []string{
		"Keep “Retry three times”: it still holds", "Supersede “Retry three times” with a new decision", "Retire “Retry three times”",
	})
	equal(t, titles(c.actions(uri, span{})), []string{"Record a decision for these lines"})
	equal(t, titles(c.actions(uri, span{}, "refactor")), []string{})
}

func TestKeep(t *testing.T) {
	repo, c, uri, answers := disturb(t)
	repo.Write("pay.py", imports+retries)
	refused(t, c.run(answers[0], nil), "unsaved changes: save it")
	repo.Write("pay.py", "\ufeff"+strings.ReplaceAll(altered, "\n", "\r\n"))
	must(t, c.run(answers[0], nil))
	c.hinted()
	c.says(uri, 2, "Retry three times", "high")
	c.edit(uri, strings.Replace(altered, "900", "5", 1))
	c.hinted(2)
}

func TestSupersede(t *testing.T) {
	repo, c, uri, answers := disturb(t)
	repo.Write("pay.py", altered+"unrelated_setting = True\n")
	c.edit(uri, altered+"unrelated_setting = True\n")
	must(t, c.run(answers[1], object{"decision": "Wait longer", "because": "the gateway is slow", "rejected": "more tries: costly"}))
	c.hinted()
	equal(t, c.titles(uri), map[int]string{1: "why: (pending) Wait longer"})
	c.says(uri, 2, "the gateway is slow", "more tries: costly")
	c.says(uri, 3)
}

func TestRetire(t *testing.T) {
	_, c, uri, answers := disturb(t)
	must(t, c.run(answers[2], object{"because": "the gateway retries"}))
	c.hinted()
	c.says(uri, 1, "**Retired:** the gateway retries")
}

func TestRecordForTheSelection(t *testing.T) {
	repo, uri := project(t, "pay.py")
	c := connect(t, capable)
	must(t, c.run(c.actions(uri, lines(0, 0))[0], object{"decision": "Use the vendor's client"}))
	c.told("Recorded on", "git why init")
	repo.Write("pay.py", imports+retries+"give_up_after_seconds = 2\nlog_each_attempt = True\n")
	must(t, c.run(c.actions(uri, lines(3, 3))[0], object{"decision": "Give up by the clock"}))
	c.told("Pending: it goes with the commit that carries 1 line of pay.py")
	equal(t, c.titles(uri), map[int]string{0: "why: Use the vendor's client", 1: lensTitle, 3: "why: (pending) Give up by the clock"})
	c.says(uri, 4)
	refused(t, c.run(c.actions(uri, lines(9, 9))[0], object{"decision": "Nothing"}), "select")
}

func TestASecretIsRefusedUntilTheUserInsists(t *testing.T) {
	_, uri := project(t, "pay.py")
	c := connect(t, capable)
	record, words := c.actions(uri, span{})[0], object{"decision": "Log in at https://dev:" + "hunter2hunter2@example.com"}
	failure, _ := errors.AsType[*jsonrpc2.Error](c.run(record, words))
	equal(t, string(*failure.Data), `{"secret":true}`)
	words["allowSecret"] = true
	must(t, c.run(record, words))
}

func TestAnEditorWithoutAPlugInGetsADraft(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	for answer, want := range map[int]string{1: "**Superseded by:** (pending) Wait longer", 2: "**Retired:** it is slow"} {
		_, c, uri, answers := disturb(t)
		must(t, c.run(answers[answer], nil))
		draft := awaitParams(c, "window/showDocument", func(showDocument) bool { return true }).URI
		path, _ := filePath(draft)
		text, err := os.ReadFile(path)
		must(t, err)

		other := connect(t, capable)
		other.open(draft, string(text))
		submit := other.actions(draft, span{})[0]
		refused(t, other.run(submit, nil), "empty")
		other.edit(draft, strings.NewReplacer("Decision: ", "Decision: Wait longer", "Because: ", "Because: it is slow").Replace(string(text)))
		must(t, other.run(submit, nil))
		c.says(uri, 1, want)
		refused(t, other.run(submit, nil), "recorded already")
	}
}

const refund = "refund_through = ledger.append\nnotify_customer = False\n"

func TestASuccessorTakesOverAllOfTheLines(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("pay.py", imports+refund)
	repo.Commit("Begin")
	repo.Write("pay.py", imports+retries+refund)
	repo.Write("conf.py", "gateway_attempt_limit = 3\n")
	repo.Commit("Retry\n\nWhy: Retry three times")
	edited := imports + strings.SplitAfter(retries, "\n")[0] + strings.Replace(refund, "False", "True", 1)
	repo.Write("pay.py", edited)
	c, uri := connect(t, capable), uriOf(repo, "pay.py")
	must(t, c.run(c.actions(uri, lines(0, 3), kindFix)[1], object{"decision": "Retry at once"}))
	repo.Commit("Do not wait")
	c.says(uri, 1, "**Decision:** Retry at once", "high")
	c.says(uriOf(repo, "conf.py"), 0, "**Decision:** Retry at once", "high")
	c.says(uri, 3, "From history")
}

func TestOldLinesGoOnTheCommitThatWroteThem(t *testing.T) {
	repo, uri := project(t, "pay.py")
	repo.Write("pay.py", imports+retries+refund)
	repo.Commit("Refund")
	repo.Write("pay.py", "import os\n"+imports+retries+refund)
	c := connect(t, capable)
	must(t, c.run(c.actions(uri, lines(1, 1))[0], object{"decision": "Use the vendor's client"}))
	c.told(`\"Begin\"`)
	repo.Git("checkout", "pay.py")
	repo.Git("revert", "--no-edit", "HEAD")
	c.says(uri, 0, "**Decision:** Use the vendor's client", "high")
}

func TestASelectionIsFoundAgainOrRefused(t *testing.T) {
	repo, uri := project(t, "pay.py")
	c := connect(t, capable)
	record := c.actions(uri, span{position{3, 0}, position{2, 0}})[0]
	words := object{"decision": "Wait a little", "text": "delay_between_attempts = 150"}
	repo.Write("pay.py", altered)
	refused(t, c.run(record, words), "changed meanwhile")
	repo.Write("pay.py", refund+imports+retries)
	must(t, c.run(record, words))
	equal(t, c.titles(uri)[4], "why: Wait a little")
}

func TestHintsFollowARenameAndAReset(t *testing.T) {
	repo, _ := project(t, "pay.py")
	repo.Git("mv", "pay.py", "bill.py")
	repo.Write("bill.py", altered)
	c := connect(t, capable)
	c.open(uriOf(repo, "bill.py"), altered)
	c.hinted(2)
	repo.Commit("Wait longer")
	c.hinted()
	repo.Git("reset", "--soft", "HEAD~")
	c.hinted(2)
}
