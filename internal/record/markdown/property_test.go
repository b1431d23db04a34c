package markdown_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/markdown"
)

// prose draws text that is dense with what means something in Markdown.
func prose() *rapid.Generator[string] {
	piece := rapid.SampledFrom(strings.Split("a|B|é|語| | |\n|\u00a0|`|``|\\|*|**|_|~|#|### |- |: |:|<|<b>|<!--|-->|>|&|&lt;|;|[|]|(x)|!|$|"+
		"https://x.org|www.x.org|a@x.org| by | as |**Recorded:**|\"", "|"))
	return rapid.Map(rapid.SliceOfN(piece, 1, 10), func(pieces []string) string {
		return decision.Clean(strings.Join(pieces, ""))
	}).Filter(func(s string) bool { return s != "" })
}

func anyEntry(t *rapid.T, n int) markdown.Entry {
	text := func() string { return prose().Draw(t, "text") }
	some := func() []string { return rapid.SliceOfN(prose(), 0, 3).Draw(t, "texts") }
	set := func() []string { return slices.Compact(slices.Sorted(slices.Values(some()))) }
	e := entry(fmt.Sprint(n, text()), text(), "dir/"+strings.ReplaceAll(text(), "/", "  "))
	e.Because, e.Author, e.Agent, e.Expires, e.Source = text(), text(), text(), text(), text()
	e.Constraints, e.Supersedes, e.SupersededBy, e.Globs = some(), some(), set(), set()
	for _, option := range some() {
		e.Rejected = append(e.Rejected, decision.Rejection{Option: option, WhyNot: strings.Join(some(), " ")})
		e.Extra = append(e.Extra, decision.Field{Key: option, Value: text()})
	}
	if e.Retired = rapid.Bool().Draw(t, "retired"); e.Retired {
		e.RetiredBecause = strings.Join(some(), " ")
	}
	return e
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := []markdown.Entry{anyEntry(t, 1), anyEntry(t, 2)}
		got, problems := markdown.Parse(markdown.Render(want))
		if d := diff(want, got); d != "" || problems != nil {
			t.Fatalf("%v\n%s", problems, d)
		}
	})
}

func TestOnlyTheWholeTextIsARendering(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entries := []markdown.Entry{anyEntry(t, 1), anyEntry(t, 2)}
		text := markdown.Render(entries)
		changed := bytes.Clone(text)
		changed[rapid.IntRange(0, len(text)-1).Draw(t, "at")]++
		for i, data := range [][]byte{text, changed, text[:len(text)-1], append(bytes.Clone(text), '\n')} {
			if got := markdown.IsRendering(data, slices.Values(entries)); got != (i == 0) {
				t.Fatalf("IsRendering is %v for:\n%s", got, data)
			}
		}
	})
}

func TestTextStaysText(t *testing.T) {
	forge := goldmark.New(goldmark.WithExtensions(extension.GFM))
	ours := regexp.MustCompile(`</?(h1|h2|p|ul|code)>|<li>(<strong>\w+:</strong>)?|</li>|(<!-- raw HTML omitted -->)?(</li>|</h3>)`)
	rapid.Check(t, func(t *rapid.T) {
		var page bytes.Buffer
		if err := forge.Convert(markdown.Render([]markdown.Entry{anyEntry(t, 1)}), &page); err != nil {
			t.Fatal(err)
		}
		if rest := ours.ReplaceAllString(page.String(), ""); strings.Count(rest, "<") != 1 {
			t.Fatalf("want no element but the heading in:\n%s", rest)
		}
	})
}
