package trailer_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/trailer"
)

func TestAppendKeepsOutOfTheWay(t *testing.T) {
	const ours = "Why: Choose\nWhy-Id: a1\n"
	for _, want := range []string{
		"Subject\n\nRefs: #1\n" + ours + "Signed-off-by: A\nSigned-off-by: B\n",
		"Subject\n\nSigned-off-by: A\nWhy: Typed\nBecause: so\n" + ours,
		"Subject\n\nBody\n\n" + ours + "\nRefs: #1\nBREAKING CHANGE: all\n\nSigned-off-by: A\n",
	} {
		message := strings.ReplaceAll(strings.Replace(want, ours, "", 1), "\n\n\n", "\n\n")
		got := trailer.Append(message, []decision.Record{{ID: "a1", Body: decision.Body{Text: "Choose"}}})
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTheFoldsOfAMessage(t *testing.T) {
	folder := strings.Repeat("folder/", 12)
	r := decision.Record{ID: "a1", Placement: decision.Placement{Revision: 2, Kept: true}}
	r.Text, r.Because, r.Links = "Work around #45", "One.\n\nTwo:\n- three", []string{"https://example.com/" + folder + "#1"}
	r.Files = []decision.File{{Path: folder + "a.go", Spans: []decision.Span{{From: 1, To: 2, Hash: "abcdef"}}}, {Path: folder + folder + "b.go"}}
	want := "Subject\n\nWhy: Work around #\n \t45\nWhy-Because: One.\nWhy-Because: Two:\nWhy-Because: - three\n" +
		"Why-File:\n  " + folder + "a.go:1-2\n  w1:abcdef\n" +
		"Why-File: " + folder[:56] + "\n \t" + folder[:70] + "\n \t" + folder[:42] + "b.go\n" +
		"Why-Link: " + r.Links[0] + "\nWhy-Scope: revision 2\nWhy-Scope: kept\nWhy-Id: a1\n"
	if diff := cmp.Diff(want, trailer.Append("Subject", []decision.Record{r})); diff != "" {
		t.Error(diff)
	}
}
