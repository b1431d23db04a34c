package message

import "testing"

func TestRequestOf(t *testing.T) {
	for _, c := range []struct {
		subject, body string
		want          Request
	}{
		{"Retry (#12)", "", Request{12, "Retry", true, ""}},
		{"Retry (#11) (#12)", "", Request{12, "Retry (#11)", true, ""}},
		{"gh-99: Retry (GH-12)", "", Request{12, "gh-99: Retry", false, ""}},
		{"Merge pull request #12 from shop/topic", "Retry\r\n\r\nIt was late.", Request{12, "Retry", false, ""}},
		{"Merge pull request 'Retry' (#12) from topic into main", "", Request{12, "Retry", false, ""}},
		{"Merge branch 'topic' into 'main'", "Retry\n\nSee merge request shop/billing!12", Request{12, "Retry", false, "shop/billing"}},
		{"Merged in topic (pull request #12)", "Retry\n\nApproved-by: Dev", Request{12, "Retry", false, ""}},
		{"Merged PR 12: Retry", "", Request{12, "Retry", false, ""}},
		{"Retry", "PR-URL: https://example.com/shop/billing/pull/12", Request{12, "Retry", false, ""}},
		{"Fix #12 at last", "", Request{}},
		{"Merge branch 'topic'", "", Request{}},
		{"Retry (#99999999999999999999)", "", Request{}},
	} {
		got, found := RequestOf(c.subject, c.body)
		equal(t, c.subject, got, c.want)
		equal(t, c.subject, found, c.want.Number > 0)
	}
}

func TestReferences(t *testing.T) {
	for body, want := range map[string][]Reference{
		"Fixes #12, and again #12.":                          {{Number: 12}},
		"See shop/core#3 and !4.":                            {{Project: "shop/core", Number: 3}, {Number: 4, IsRequest: true}},
		"As in [the guide](https://example.com/a_(b)).":      {{URL: "https://example.com/a_(b)"}},
		"Link: https://example.com/list/1":                   {{URL: "https://example.com/list/1"}},
		"Step #2 has the colour #123456, as in a#1.":         nil,
		"<!-- Fixes #1 -->\n![x](https://example.com/a.png)": nil,
		"```\nhttps://example.com/log #3\n```":               nil,
	} {
		equal(t, body, References("Retry", body), want)
	}
}
