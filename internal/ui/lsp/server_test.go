package lsp

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

const (
	imports   = "import gateway\n"
	retries   = "retries = 3  # 😀 three attempts\ndelay_between_attempts = 150\n"
	lensTitle = "why: Retry three times"
)

// project has a decision on the second and third line of the file name.
func project(t *testing.T, name string) (*gittest.Repo, string) {
	repo := gittest.New(t)
	repo.Write(name, imports)
	repo.Commit("Begin")
	repo.Write(name, imports+retries)
	repo.Commit("Retry\n\nWhy: Retry three times\nWhy-Because: the gateway rate-limits\nWhy-Rejected: backoff: too slow\nWhy-Id: retry00000")
	return repo, uriOf(repo, name)
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestHoverAndLens(t *testing.T) {
	_, uri := project(t, "pay.py")
	c := connect(t, capable)
	c.says(uri, 1, "**Decision:** Retry three times", "the gateway rate-limits", "backoff: too slow", "**Confidence:** high")
	equal(t, c.hover(uri, 1).Range, span{position{1, 0}, position{1, 32}})
	for _, line := range []int{-1, 3, 99} {
		c.says(uri, line)
	}
	equal(t, c.titles(uri), map[int]string{1: lensTitle})
	c.call("workspace/executeCommand", c.lenses(uri)[0].Command, nil)
	c.told("Because: the gateway rate-limits")
}

func TestHoverQuotesHistory(t *testing.T) {
	repo := gittest.New(t)
	repo.Git("remote", "add", "origin", "git@github.com:shop/pay.git")
	repo.Write("pay.py", "limits = (\n  timeout_seconds,\n)\n")
	repo.Commit("Outlast the balancer (#7)\n\nIt closes [idle](command:run) connections.")
	repo.Write("pay.py", "limits = (\n    timeout_seconds,\n)\n")
	repo.Commit("Indent")
	c, uri := connect(t, capable), uriOf(repo, "pay.py")
	c.says(uri, 1, "**From history:**", "Outlast the balancer", `It closes \[idle\]`, "<https://github.com/shop/pay/pull/7>", "reformatted")
	c.says(uri, 2)
}

func TestUnsavedBuffer(t *testing.T) {
	for _, end := range []string{"\n", "\r\n"} {
		_, uri := project(t, "pay.py")
		c := connect(t, capable)
		c.open(uri, strings.ReplaceAll(imports+retries, "\n", end))
		c.notify("didChange", object{"textDocument": object{"uri": uri}, "contentChanges": []change{
			{&span{position{1, 18}, position{1, 23}}, "four"},
			{&span{}, "import os" + end + "import time" + end},
		}})
		c.says(uri, 1)
		c.says(uri, 3, "Retry three times", "medium")
		c.says(uri, 4, "Retry three times", "high")
		equal(t, c.titles(uri), map[int]string{3: "why: (edited) Retry three times"})
		c.notify("didClose", object{"textDocument": object{"uri": uri}})
		equal(t, c.titles(uri), map[int]string{1: lensTitle})
	}
}

func TestNewDecisionNeedsNoRestart(t *testing.T) {
	repo, uri := project(t, "pay.py")
	c := connect(t, capable)
	equal(t, c.titles(uri), map[int]string{1: lensTitle})
	repo.Write("pay.py", imports+retries+"give_up_after_seconds = 2\n")
	repo.Commit("Deadline\n\nWhy: Give up by the clock\nWhy-Supersedes: retry00000")
	c.await("workspace/codeLens/refresh")
	equal(t, c.titles(uri), map[int]string{3: "why: Give up by the clock"})
	c.says(uri, 2, "(superseded) Retry three times", "**Superseded by:** Give up by the clock")
}

func TestOddNamesInSeveralRepositories(t *testing.T) {
	c := connect(t, capable)
	for _, name := range []string{"a b/日本 #1 %41.py", "[x].py", "-n"} {
		_, uri := project(t, name)
		c.says(uri, 1, "Retry three times")
		equal(t, c.titles(uri), map[int]string{1: lensTitle})
	}
}

func TestSilenceAboutOtherDocuments(t *testing.T) {
	repo, _ := project(t, "pay.py")
	c := connect(t, capable)
	outside := uriOf(&gittest.Repo{Dir: t.TempDir()}, "pay.py")
	for _, uri := range []string{outside, "untitled:Untitled-1", "file:pay.py", "", uriOf(repo, ".git/config"), uriOf(repo, "new.py"), uriOf(repo, "new/new.py")} {
		c.says(uri, 0)
		c.open(uri, "print('something new')\n")
		c.says(uri, 0)
		equal(t, c.titles(uri), map[int]string{})
	}
}

func TestRecordedTextStaysText(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("a.py", imports)
	repo.Commit("Paint \x1b[31m\n\nWhy: See [this](command:run) <b>now</b>")
	uri := uriOf(repo, "a.py")
	connect(t, capable).says(uri, 0, `\[this\](command:run) &lt;b>`, `\\x1b`)
	plain := connect(t, "{}")
	plain.says(uri, 0, "Decision: See [this] (command:run) <b>", `\x1b`)
	equal(t, plain.hover(uri, 0).Contents.Kind, "plaintext")
	equal(t, plain.titles(uri), map[int]string{0: "why: See [this] (command:run) <b>now</b>"})
}

func framed(bodies ...string) (all string) {
	for _, body := range bodies {
		all += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return all
}

func TestProtocol(t *testing.T) {
	const exit, shutDown = `{"method":"exit"}`, `{"id":9,"method":"shutdown"}`
	_, uri := project(t, "pay.py")
	begin := framed(`{"id":1,"method":"initialize","params":{}}`)
	hover := `{"id":2,"method":"textDocument/hover","params":{"textDocument":{"uri":"` + uri + `"},"position":{"line":1}}}`
	for name, test := range map[string]struct{ input, output, failure string }{
		"too early":        {input: framed(hover), output: "-32002"},
		"too late":         {input: begin + framed(shutDown, hover, exit), output: "-32600"},
		"unknown method":   {input: begin + framed(`{"id":2,"method":"x"}`), output: "-32601"},
		"no parameters":    {input: begin + framed(`{"id":2,"method":"textDocument/hover"}`), output: "-32602"},
		"unknown command":  {input: begin + framed(`{"id":2,"method":"workspace/executeCommand","params":{}}`), output: "-32602"},
		"bad notification": {input: begin + framed(`{"method":"textDocument/didOpen","params":7}`), output: "window/logMessage"},
		"not JSON":         {input: begin + framed("{no"), output: "-32700"},
		"reads on":         {input: begin + framed("{no", "", "[]", "null", "7", `{"id":4}`, hover+"\n"), output: "Retry three times"},
		"abrupt exit":      {input: begin + framed(exit), failure: `without "shutdown"`},
		"no length":        {input: "Content-Type: x\r\n\r\n", failure: "Content-Length"},
		"cut short":        {input: "Content-Length: 99\r\n\r\n{", failure: "unexpected EOF"},
	} {
		var out strings.Builder
		err := Server{}.Serve(t.Context(), strings.NewReader(test.input), &out)
		if (err == nil) != (test.failure == "") || !strings.Contains(fmt.Sprint(err), test.failure) || !strings.Contains(out.String(), test.output) {
			t.Errorf("%s: want %q and the error %q, got %v and\n%s", name, test.output, test.failure, err, &out)
		}
	}
}

func TestHoverLinksToTheCommitAndTheRequest(t *testing.T) {
	repo := gittest.New(t)
	repo.Git("remote", "add", "origin", "git@github.com:shop/pay.git")
	repo.Write("pay.py", retries)
	commit := repo.Commit("Retry (#7)\n\nWhy: Retry three times")
	connect(t, capable).says(uriOf(repo, "pay.py"), 0, "<https://github.com/shop/pay/pull/7>", "<https://github.com/shop/pay/commit/"+commit+">")
}

func TestHistoryCanBeLeftOut(t *testing.T) {
	_, uri := project(t, "pay.py")
	connect(t, `{"initializationOptions": []}`).says(uri, 0, "From history")
	connect(t, `{"initializationOptions": {"history": false}}`).says(uri, 0)
}
