package site

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/why"
)

const markup = `</script><!--<script>window.ran=1</script><img src=x onerror="window.ran=1">{{style}}`

func day(month time.Month) time.Time { return time.Date(2026, month, 2, 0, 0, 0, 0, time.UTC) }

func shop() []decision.Decision {
	return []decision.Decision{
		{
			ID: "retry00000", Text: "Retry three times", Status: decision.Active, Date: day(5), Files: []string{"src/pay.go"},
			Rejected: []decision.Rejection{{Option: "a queue", WhyNot: "too slow"}}, Supersedes: []string{"back000000"},
		},
		{ID: "cart000000", Text: "Keep the café's cart", Status: decision.Active, Date: day(4), Files: []string{"web/cart.js"}},
		{ID: "back000000", Text: "Back off", Status: decision.Superseded, Date: day(3), Files: []string{"src/pay.go"}, SupersededBy: []string{"retry00000"}},
	}
}

// hostile has markup in every field.
func hostile() decision.Decision {
	list := []string{markup}
	return decision.Decision{
		ID: markup, Text: markup, Because: markup, Constraints: list, Files: list, Globs: list, Status: decision.Retired,
		Rejected: []decision.Rejection{{Option: markup, WhyNot: markup}}, Supersedes: list, SupersededBy: list, RetiredBecause: markup,
		Expires: markup, Author: markup + "\u202e", Agent: markup, Source: markup, Details: []decision.Field{{Key: markup, Value: markup}},
	}
}

func hostileContent() Content {
	const script = "javascript:window.ran=1"
	location := why.Location{
		ID: markup, Spots: []why.Spot{{Path: markup, Line: 1, EndLine: 1, Excerpt: []string{markup + "\u202e"}, URL: script}},
		Commit: &why.QuotedCommit{ID: markup, Subject: markup, URL: script, PullRequest: &why.PullRequest{Title: markup, URL: script}},
	}
	return Content{Name: markup, Decisions: []decision.Decision{hostile()}, Locations: []why.Location{location}}
}

func draw(t *testing.T, all []decision.Decision) []byte {
	t.Helper()
	page, err := Page(Content{Name: "shop", Decisions: all})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestRecordedTextIsOnlyData(t *testing.T) {
	page, _ := Page(hostileContent())
	if bytes.Contains(page, []byte("<img")) || bytes.Contains(page, []byte("javascript:")) || Name(page) != markup {
		t.Errorf("markup has got into the page, whose name is %q", Name(page))
	}
	_, data, _ := strings.Cut(string(page), `id="decisions" type="application/json">`)
	data, _, _ = strings.Cut(data, "<")
	var entries []entry
	if err := json.Unmarshal([]byte(data), &entries); err != nil || entries[0].Text != markup {
		t.Errorf("%v in %s", err, data)
	}
}

func TestOrderAndCommitsChangeNothing(t *testing.T) {
	other := shop()
	other[0].Status, other[2].Commit = decision.Pending, "1f3b9c2"
	slices.Reverse(other)
	if !bytes.Equal(draw(t, shop()), draw(t, other)) {
		t.Error("the pages differ")
	}
}

func TestWrote(t *testing.T) {
	if !Wrote(draw(t, nil)) {
		t.Error("our own page is not recognised")
	}
	for _, page := range []string{"", signature, "<title>About git-why</title>" + signature} {
		if Wrote([]byte(page)) {
			t.Errorf("%q is taken for ours", page)
		}
	}
}

// The script stands within an element, which either of these could end or keep from ending.
func TestScriptCanStandInThePage(t *testing.T) {
	for _, text := range []string{"</script", "<!--"} {
		if strings.Contains(strings.ToLower(join("assets/*.js")), text) {
			t.Errorf("the script has %q", text)
		}
	}
}

func TestExcerptsAreFewAndFlushLeft(t *testing.T) {
	lines := why.Spot{Excerpt: []string{"\t\tif a {\r", "", "\t}"}}
	spots := newCode(why.Location{Spots: []why.Spot{lines, lines, lines}}).Spots
	if !slices.Equal(spots[1].Excerpt, []string{"    if a {", "", "}"}) || spots[2].Excerpt != nil {
		t.Errorf("got %+v", spots)
	}
}
