package message

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

const reason = "The gateway forgets a request, so a late retry would charge twice."

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func quoteIn(subject, body string, length int, names ...string) string {
	quote, _ := Quote(subject, body, Length{Usual: length}, names...)
	return quote
}

// forms hold the reason, and nothing else that is worth quoting.
var forms = map[string]string{
	"trailers":          reason + "\n\nSigned-off-by: Dev <dev@example.com>\nChange-Id: I12\nFixes: #12",
	"folded trailer":    reason + "\n\nReviewed-by: Dev of the long name\n  and of many more words <dev@example.com>",
	"squashed trailers": "Co-authored-by: Dev <dev@example.com>\n\n" + reason,
	"record":            reason + "\n\nWhy: Retry once\nWhy-Because: it is enough",
	"check list":        reason + "\n\n- [x] I have run the tests\n* [ ] I have read the guide",
	"comment":           "<!--\nSay what the change is for.\n\nBe brief.\n-->\n" + reason,
	"test plan":         "## Summary\n" + reason + "\n\n## Test plan\n\nI ran it by hand.\n\nThen I ran it again.",
	"label":             "Test Plan:\nI ran it by hand.\n\n" + reason,
	"fenced log":        reason + "\n\n```\nthe request timed out\n\nafter two seconds\n```",
	"bare log":          reason + "\nTraceback (most recent call last):\nthe request timed out",
	"indented code":     reason + "\n\n    retry(send, 3)\n    wait(2)",
	"quoted mail":       "> Could this be simpler?\n\n" + reason,
	"details":           reason + "\n\n<details>\n\nThe whole log of the run.\n\n</details>",
	"answered mail":     "Dev wrote:\n> Could this be simpler?\n\n" + reason,
	"legal notice":      "*Issue #, if available:*\n\n*Description of changes:*\n" + reason + "\n\nBy submitting this pull request, I confirm the terms.",
	"a bot's commands":  "/kind bug\n\n" + reason + "\n\nRelated work items: #55",
	"picture":           reason + "\n\n![the graph](https://example.com/a.png)",
	"references":        "Closes #12, fixes #13\n\n" + reason + "\n\nhttps://example.com/issue",
	"revert":            "This reverts commit\n0123abcd.\n\n" + reason,
	"pick":              reason + "\n\n(cherry picked from commit 0123abcd)",
	"squashed subjects": "* Retry in time\n\n" + reason + "\n\n* wip\n\n* address review comments\n\n* fix typo",
	"merged commits":    reason + "\n\n* topic:\n  Retry in time\n  Add a test for it",
}

func TestQuoteLeavesOutTheForm(t *testing.T) {
	for name, body := range forms {
		equal(t, name, quoteIn("Retry in time (#7)", body, 800), reason)
		equal(t, name+" with CRLF", quoteIn("Retry in time (#7)", strings.ReplaceAll(body, "\n", "\r\n"), 800), reason)
	}
}

func TestQuoteKeepsProse(t *testing.T) {
	for _, body := range []string{
		"## Why\n\n" + reason + "\n\n## Alternatives considered\n\n- A setting: nobody would find it",
		reason + "\n\nNote: this needs the new gateway.",
		"Fixes: a crash when the gateway is slow to answer",
		"ゲートウェイは二秒で要求を忘れるため、再試行は二重課金になります。",
		"Ein später Versuch würde doppelt abbuchen.",
	} {
		equal(t, "quote", quoteIn("Retry in time", body, 800), body)
	}
	equal(t, "a citation", quoteIn("Retry", "The bank says:\n\n> "+reason, 800), "The bank says:\n"+reason)
	equal(t, "a folded reason", quoteIn("Retry", "<details><summary>Why</summary>"+reason+"</details>", 800), "## Why\n\n"+reason)
	equal(t, "the subject again", quoteIn("Retry in time", "Retry in time.", 800), "")
}

func TestALongBodyKeepsWhatGivesAReason(t *testing.T) {
	filler := strings.Repeat("The module has a function for each step. ", 5) + "That is all."
	equal(t, "a section", quoteIn("Retry", filler+"\n\n"+filler+"\n\n## Motivation\n\n"+reason, 150), "## Motivation\n\n"+reason)
	equal(t, "a sentence", quoteIn("Retry", filler+" "+reason, 70), reason)

	named := "The limit is in retry_window now."
	body := "It moves.\n\n" + filler + "\n\n" + named
	equal(t, "a name", quoteIn("Retry", body, 100, "retry_window"), "It moves.\n\n"+named)
	equal(t, "no name", quoteIn("Retry", body, 100), "It moves.")
}

func TestSlackIsOnlyForAWholeMessage(t *testing.T) {
	const body = reason + "\n\nThe module has a function for each step."
	quote, abridged := Quote("Retry", body, Length{Usual: len(reason), Slack: len(body) - len(reason)})
	equal(t, "with enough", []any{quote, abridged}, []any{body, false})
	quote, abridged = Quote("Retry", body, Length{Usual: len(reason), Slack: len(body) - len(reason) - 1})
	equal(t, "with too little", []any{quote, abridged}, []any{reason, true})
}

func TestAQuoteIsWordForWordAndShort(t *testing.T) {
	pieces := []string{
		"\n", "\n\n", "\r\n", " ", "    ", "\t", "```", "<!--", "-->", "## ", "Why", "Test plan", ":", ". ", "- ", "* ", "[x] ", "**", "> ", "#12", "。", "é",
		"because it", "the request fails", "Acked-by: Dev", "https://example.com/(a)", reason, strings.Repeat("long ", 60),
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var body string
		for range random.IntN(30) {
			body += pieces[random.IntN(len(pieces))]
		}
		length := 20 + random.IntN(400)
		quote := quoteIn("Retry", body, length)
		if !utf8.ValidString(quote) || !isSubsequence(strings.TrimSuffix(quote, "…"), body) {
			t.Fatalf("%q is not from %q", quote, body)
		}
		if !strings.ContainsAny(quote, "#*:") && len(quote) > 2*length+len("…") { // a heading comes on top
			t.Fatalf("%q has %d bytes, with room for %d", quote, len(quote), length)
		}
		References("Retry", body)
		RequestOf(body, body)
	}
}

func isSubsequence(part, whole string) bool {
	for _, word := range strings.Fields(part) {
		for _, letter := range word {
			var found bool
			if _, whole, found = strings.Cut(whole, string(letter)); !found {
				return false
			}
		}
	}
	return true
}

func TestSentences(t *testing.T) {
	equal(t, "sentences", Sentences("It waits, e.g. for\nv1.2. Why?\n- one\n- two\n\nEnd"), []string{"It waits, e.g. for v1.2.", "Why?", "- one", "- two", "End"})
}
