package draft

import (
	"flag"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/paragraph"
)

func TestADraftReadsBackAsItWasWritten(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	word := rapid.SampledFrom([]string{"word", "#12", "Because:", "a:b", "日本語", "-", "1.", strings.Repeat("long", 20)})
	value := rapid.Map(rapid.SliceOfN(word, 1, 40), func(words []string) string { return strings.Join(words, " ") })
	rapid.Check(t, func(t *rapid.T) {
		d := decision.Decision{Text: value.Draw(t, "text"), Constraints: rapid.SliceOfN(value, 1, 3).Draw(t, "constraints")}
		for _, part := range rapid.SliceOfN(value, 1, 3).Draw(t, "because") {
			d.Because = paragraph.Append(d.Because, part)
		}
		text := strings.ReplaceAll(Of(d).Format(), "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
		got, err := Parse(text, Labels())
		if diff := cmp.Diff(Draft{"Decision": {d.Text}, "Because": {d.Because}, "Constraint": d.Constraints}, got); diff != "" {
			t.Fatalf("%v\n%s\n%s", err, text, diff)
		}
	})
}

func TestADraftIsReadAsPeopleTypeIt(t *testing.T) {
	for text, want := range map[string]Draft{
		"Use UTC\n\nOne.\nStill one.\n\nTwo.\nDecision: \nBecause: \n": {"Decision": {"Use UTC"}, "Because": {"One. Still one.\n\nTwo."}},
		"why: Use UTC\nWhy-Because: for\n- this\n  thing\n- that\n":    {"Decision": {"Use UTC"}, "Because": {"for\n- this thing\n- that"}},
		"Decision: Use UTC\nRejected:\n- local: shifts\n- TAI: odd\n":  {"Decision": {"Use UTC"}, "Rejected": {"local: shifts", "TAI: odd"}},
		"Decision: Use UTC\nLink:\nhttps://example.com/1\n# no\n":      {"Decision": {"Use UTC"}, "Link": {"https://example.com/1"}},
	} {
		got, err := Parse(text, Labels())
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}
