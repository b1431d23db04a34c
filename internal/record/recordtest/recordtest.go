// Package recordtest generates records for property tests.
package recordtest

import (
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/paragraph"
	"github.com/gitwhy/git-why/internal/text/unseen"
)

// Text generates a value as it is stored, from words that might trip a parser.
func Text() *rapid.Generator[string] {
	word := rapid.OneOf(
		rapid.StringMatching(`[a-z]{1,12}`),
		rapid.SampledFrom([]string{
			"Why:", "why-id:", "Signed-off-by:", "#12", "---", "std::map", "https://example.com/a:b", "日本語", "naïve",
			`"`, `\`, "\u00a0", strings.Repeat("x", 90), strings.Repeat("グラム単位、", 20), "-", "*", "breaking change", "BREAKING-CHANGE:",
			"fixes", "GH-7", "[skip ci]", "#breaking change", "Because:",
		}),
		rapid.StringN(1, 5, -1),
	)
	return rapid.Map(rapid.SliceOfN(word, 1, 25), func(words []string) string {
		return unseen.Clean(strings.Join(words, " "))
	}).Filter(func(text string) bool { return text != "" })
}

func path() *rapid.Generator[string] {
	name := rapid.SampledFrom([]string{"a", "b.go", "a b", "a:b", `q"`, `b\s`, "é設定", " x", "x\n", "\xff", "1-2", "*", "a  b #1", strings.Repeat("deep", 22)})
	return rapid.Map(rapid.SliceOfN(name, 1, 3), func(names []string) string { return strings.Join(names, "/") })
}

func fingerprint(length string) *rapid.Generator[string] {
	return rapid.StringMatching(`[0-9a-c]{` + length + `}`)
}

func file() *rapid.Generator[decision.File] {
	return rapid.Custom(func(t *rapid.T) decision.File {
		f := decision.File{Path: path().Draw(t, "path")}
		for range rapid.IntRange(0, 9).Draw(t, "spans") {
			from := rapid.IntRange(1, 500).Draw(t, "from")
			f.Spans = append(f.Spans, decision.Span{From: from, To: from + rapid.IntRange(0, 9).Draw(t, "more"), Hash: fingerprint("6").Draw(t, "hash")})
		}
		if f.Removal = len(f.Spans) == 0 && rapid.Bool().Draw(t, "removal"); f.Removal || len(f.Spans) > 0 {
			f.Prints = rapid.SliceOfN(fingerprint("5"), 0, 14).Draw(t, "prints")
		}
		return f
	})
}

func optional(t *rapid.T, label string, g *rapid.Generator[string]) string {
	return rapid.OneOf(rapid.Just(""), g).Draw(t, label)
}

// Record generates a record with one of these ids. Its anchors are in no order.
func Record(ids ...string) *rapid.Generator[decision.Record] {
	rejection := rapid.Map(Text(), decision.ParseRejection).Filter(func(r decision.Rejection) bool {
		return r.Option != "" && decision.ParseRejection(r.String()) == r
	})
	return rapid.Custom(func(t *rapid.T) decision.Record {
		r := decision.Record{ID: rapid.SampledFrom(ids).Draw(t, "id")}
		r.Text, r.Because, r.Author = Text().Draw(t, "text"), optional(t, "because", Text()), optional(t, "author", Text())
		r.Rejected = rapid.SliceOfN(rejection, 0, 3).Draw(t, "rejected")
		r.Constraints = rapid.SliceOfN(Text(), 0, 2).Draw(t, "constraints")
		if r.Because != "" {
			r.Because = paragraph.Append(r.Because, optional(t, "paragraph", Text()))
		}
		r.Links = rapid.SliceOfN(rapid.OneOf(Text(), rapid.Just("https://example.com/a_b?c=1&amp;d#e")), 0, 2).Draw(t, "links")
		r.Placement = decision.Placement{Revision: rapid.IntRange(0, 1).Draw(t, "placed"), Kept: rapid.Bool().Draw(t, "kept")}
		r.Supersedes = rapid.SliceOfN(fingerprint("10"), 0, 2).Draw(t, "supersedes")
		r.Revision = rapid.IntRange(0, 2).Draw(t, "revision")
		if rapid.Bool().Draw(t, "dated") {
			r.Date = time.Unix(rapid.Int64Range(1e9, 2e9).Draw(t, "date"), 0).UTC()
		}
		if value := optional(t, "extra", Text()); value != "" {
			r.Extra = []decision.Field{{Key: "Ticket", Value: value}}
		}
		r.Files, r.Globs = rapid.SliceOfN(file(), 0, 3).Draw(t, "files"), rapid.SliceOfN(path(), 0, 2).Draw(t, "globs")
		r.Guessed, r.Older = rapid.Bool().Draw(t, "guessed"), rapid.Bool().Draw(t, "older")
		r.Abridged = optional(t, "abridged", fingerprint("6"))
		return r
	})
}
