package cli

import (
	"flag"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gitwhy/git-why/decision"
)

func TestADraftReadsBackAsItWasWritten(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	word := rapid.SampledFrom([]string{"word", "#12", "Because:", "a:b", "日本語", strings.Repeat("long", 20)})
	value := rapid.Map(rapid.SliceOfN(word, 1, 40), func(words []string) string { return strings.Join(words, " ") })
	rapid.Check(t, func(t *rapid.T) {
		d := decision.Decision{Text: value.Draw(t, "text"), Because: value.Draw(t, "because")}
		d.Constraints = rapid.SliceOfN(value, 1, 3).Draw(t, "constraints")
		text := strings.ReplaceAll(formatDraft(d), "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
		if same, err := parseDraft(text, d); err != nil || !same.isEmpty() {
			t.Fatalf("an untouched draft gave %+v, %v", same, err)
		}
		got, err := parseDraft(text, decision.Decision{})
		if diff := cmp.Diff(correction{Text: &d.Text, Because: &d.Because, Constraint: d.Constraints}, got); diff != "" {
			t.Fatalf("%v\n%s", err, diff)
		}
	})
}
