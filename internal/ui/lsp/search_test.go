package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

func (c *client) search(query string) (items []item) {
	c.t.Helper()
	c.call("git-why/search", searchParams{query}, &items)
	return items
}

func (c *client) read(it item) (text string) {
	c.t.Helper()
	c.call("git-why/read", it.itemName, &text)
	return text
}

func titlesOf(items []item) []string {
	return lists.Map(items, func(it item) string { return it.Title })
}

func TestSearchCoversEachFolder(t *testing.T) {
	pay, uri := project(t, "pay.py")
	cart := gittest.New(t)
	cart.Write("cart.js", "const attempts = 1\n")
	commit := cart.Commit("Stop retrying the cart\n\nA second try doubled the order.")
	c := connect(t, fmt.Sprintf(`{"workspaceFolders": [{"uri": %q}, {"uri": %q}]}`, fileURI(pay.Dir), fileURI(t.TempDir())))
	equal(t, titlesOf(c.search("retries")), []string{"Retry three times"})
	equal(t, titlesOf(c.search("")), []string{"Retry three times"})
	equal(t, c.search("backoff")[0].Detail, "Rejected: backoff: too slow")

	must(t, c.conn.Notify(t.Context(), "workspace/didChangeWorkspaceFolders", object{"event": object{"added": []folder{{fileURI(cart.Dir)}}}}))
	found := c.search("retries")
	equal(t, titlesOf(found), []string{"Retry three times", commit[:7] + ` "Stop retrying the cart"`})
	equal(t, *found[0].Location, location{uri, lines(1, 2)})
	for i, want := range []string{"- Files: pay.py", "+const attempts = 1"} {
		if text := c.read(found[i]); !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}

	var symbols []symbol
	c.call("workspace/symbol", searchParams{"retries"}, &symbols)
	equal(t, symbols, []symbol{{lensTitle, symbolEvent, location{uri, lines(1, 2)}}})
}

func TestTheDecisionsOfAFile(t *testing.T) {
	repo, uri := project(t, "pay.py")
	repo.Write("other.py", "unrelated = 1\n")
	repo.Commit("Types\n\nWhy: Annotate everything\nWhy-Glob: *.py")
	c := connect(t, `{"initializationOptions": {"decisions": true}}`)
	c.open(uri, "import os\n"+altered)
	told := awaitParams(c, "git-why/decisions", func(fileDecisions) bool { return true }).Decisions
	equal(t, lists.Map(told, func(d fileItem) string { return fmt.Sprint(d.Title, d.Ranges, d.Disturbed) }), []string{
		"(edited) Retry three times[{{2 0} {3 28}}] [{{3 0} {3 28}}]", "Annotate everything[] []",
	})

	var symbols []symbol
	c.call("textDocument/documentSymbol", object{"textDocument": object{"uri": uri}}, &symbols)
	equal(t, lists.Map(symbols, func(s symbol) string { return fmt.Sprint(s.Location.Range.Start.Line, " ", s.Name) }), []string{
		"2 why: (edited) Retry three times", "0 why: Annotate everything",
	})
}

func TestSearchSaysWhatItCouldNotSee(t *testing.T) {
	repo, _ := project(t, "pay.py")
	shallow := t.TempDir()
	repo.Git("clone", "--quiet", "--depth=1", fileURI(repo.Dir), shallow)
	found := connect(t, fmt.Sprintf(`{"rootUri": %q}`, fileURI(shallow))).search("nothing")
	if len(found) != 1 || found[0].Kind != kindRemark || !strings.Contains(found[0].Title, "shallow") {
		t.Errorf("the search finds %+v", found)
	}
}

func TestSearchInAFolderOfClones(t *testing.T) {
	repo, _ := project(t, "pay.py")
	parent, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	for _, name := range []string{"broken", "whole"} {
		repo.Git("clone", "--quiet", "--no-hardlinks", repo.Dir, filepath.Join(parent, name))
	}
	first := repo.Git("rev-parse", "HEAD~")
	must(t, os.Remove(filepath.Join(parent, "broken", ".git", "objects", first[:2], first[2:])))
	if os.Symlink(parent, link) != nil { // Windows may forbid it
		link = parent
	}
	found := connect(t, fmt.Sprintf(`{"rootUri": %q}`, fileURI(link))).search("backoff")
	equal(t, found[0].Location.URI, fileURI(filepath.Join(link, "whole", "pay.py")))
	if last := found[len(found)-1]; !strings.HasPrefix(last.Title, "broken was not searched") {
		t.Errorf("the search ends with %+v", last)
	}
}
