package trailer_test

import (
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/trailer"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(gittest.Main(m))
}

// golden is every key of the format. The files in testdata pin its bytes for
// good, and so there is no flag to update them.
func golden() map[string]decision.Record {
	return map[string]decision.Record{
		"note.txt": {
			ID: "7k2m9x4q1c",
			Body: decision.Body{
				Text:        "Retry three times with a fixed delay",
				Because:     "the gateway already rate-limits, and its documentation asks clients not to back off on their own",
				Rejected:    []decision.Rejection{{Option: "exponential backoff", WhyNot: "pushes p95 past 800 ms"}, {Option: "std::retry"}},
				Constraints: []string{"total wait stays under 500 ms"},
				Supersedes:  []string{"3hd8w0p5za"}, Expires: "2027-01-31", Agent: "codex", Author: "Dev",
				Date: time.Date(2026, 3, 2, 10, 15, 0, 0, time.UTC), Source: "whyline", Revision: 2,
				Extra: []decision.Field{{Key: "Ticket", Value: "PAY-12"}},
			},
			Anchors: decision.Anchors{
				Files: []decision.File{
					{Path: "docs"},
					{Path: "src/a:b.go", Removal: true, Prints: []string{"0ktbq"}},
					{Path: "src/pay.go", Spans: []decision.Span{{From: 42, To: 58, Hash: "3fk2a9"}, {From: 70, To: 70, Hash: "x8s0d1"}}, Prints: []string{"4n7rd", "zq01m"}},
				},
				Globs: []string{"**/*_retry.go"}, Guessed: true, Older: true,
				Witness: []decision.File{{Path: "src/pay.go", Prints: []string{"4n7rd"}}},
			},
		},
		"abridged.txt": {
			ID: "9b0c4d2e6f", Body: decision.Body{Text: "Wrap errors with their operation"},
			Anchors: decision.Anchors{Files: []decision.File{{Path: "cmd"}, {Path: "internal"}}, Abridged: "m3x90k"},
		},
		"event.txt": {
			ID: "5t6v7w8x9y", Body: decision.Body{Text: "Retire the decision 7k2m9x4q1c", Because: "the gateway is gone", Retires: "7k2m9x4q1c"},
			Anchors: decision.Anchors{Files: []decision.File{{Path: "."}}},
		},
	}
}

func TestGoldenFiles(t *testing.T) {
	for name, record := range golden() {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(data), trailer.Format(record)); diff != "" {
			t.Errorf("Format for %s (-want +got):\n%s", name, diff)
		}
		variants := map[string]string{
			"as it is": string(data), "with CRLF": strings.ReplaceAll(string(data), "\n", "\r\n"), "with a BOM": "\ufeff" + string(data),
			"indented": "    " + strings.ReplaceAll(string(data), "\n", "\n    "),
		}
		for variant, text := range variants {
			if diff := cmp.Diff(trailer.Parsed{Records: []decision.Record{record}}, trailer.ParseNote(text), cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("ParseNote of %s %s (-want +got):\n%s", name, variant, diff)
			}
		}
	}
}

func TestWhichParagraphsAreRecords(t *testing.T) {
	for message, want := range map[string][]string{
		"Fix\n\nWhy: a":           {"a"},
		"Fix\n\nwHY :a\nWHY: b\n": {"a", "b"},
		"Fix\n\nWhy: a\n  b\nSigned-off-by: D <d@example.com>": {"a b"},
		"Why: only a subject":                      nil,
		"Fix\n\nWhy: prose that\ngoes on.":         nil,
		"Fix\n\nWhy: prose.\n\nFixes: #3":          nil,
		"Fix\n\nWhy: a\nWhy-Id: x1\n\nMore prose.": {"a"},
		"Squash\n\n    One\n    \n    Why: a\n      b\n    Why-Id: x1\n\n* Two\n\nWhy: c\nWhy-Id: x2\n\n---\n": {"a b", "c"},
		"Fix\n\nWhy: a\nWhy-Because: b\n  Why: not a key\n":                                                    {"a"},
		"Fix\n\nWhy-Because: no record to belong to":                                                           nil,
	} {
		var got []string
		for _, r := range trailer.ParseMessage(message).Records {
			got = append(got, r.Text)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", message, diff)
		}
	}
}

func TestFilesTypedByHand(t *testing.T) {
	for value, want := range map[string][]decision.File{
		"./src/":          {{Path: "src"}},
		`src\pay.go`:      {{Path: "src/pay.go"}},
		"my file.go:3, 7": {{Path: "my file.go", Spans: []decision.Span{{From: 3, To: 3}, {From: 7, To: 7}}}},
		"pay.go:Charge":   {{Path: "pay.go"}},
		"pay.go:9-3":      {{Path: "pay.go"}},
		"a.go:1-2 w9:abc": {{Path: "a.go", Spans: []decision.Span{{From: 1, To: 2}}}},
		"../outside":      nil,
	} {
		got := trailer.ParseNote("Why: x\nWhy-File: " + value).Records[0].Files
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", value, diff)
		}
	}
}

func TestNewerVersionIsNeverRewritten(t *testing.T) {
	const text = "Why: From   the future\nWhy-Version: 2\nWhy-Supersedes: old\nwhy-Shape:  {a}\n   {b}\nWhy-Id: new\n"
	r := trailer.ParseNote(text).Records[0]
	if r.Text != "From the future" || !cmp.Equal(r.Supersedes, []string{"old"}) {
		t.Errorf("read %+v", r)
	}
	edited := decision.Record{ID: "new", Body: decision.Body{Text: "Edited", Revision: 9}}
	if got := trailer.Format(trailer.Merge(edited, r)); got != text {
		t.Errorf("rewritten as %q", got)
	}
}

func TestOversizedRecordIsSkippedAndKept(t *testing.T) {
	big := "Why: Too many\n" + strings.Repeat("Why-Rejected: x\n", 65)
	got := trailer.ParseNote(big + "\nWhy: Fine\n")
	if len(got.Records) != 1 || len(got.Problems) != 1 || !cmp.Equal(got.Rest, []string{big}) {
		t.Errorf("got %+v", got)
	}
}

func TestCheckNamesTheFieldAndTheLimit(t *testing.T) {
	r := decision.Record{Body: decision.Body{Text: "x", Because: strings.Repeat("é", 4000)}}
	if err := trailer.Check(r); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	r.Because += "é"
	if err := trailer.Check(r); err == nil || !strings.Contains(err.Error(), "because is 4001 characters long, and the limit is 4,000") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestDerivedIDIsPinned(t *testing.T) {
	if got := decision.DeriveID(" Choose  alpha", time.Unix(1772446500, 0)); got != "s84dpddv9f" {
		t.Errorf("got %q", got)
	}
}
