package markdown_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/record/markdown"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(gittest.Main(m))
}

func entry(id, text string, paths ...string) markdown.Entry {
	var e markdown.Entry
	e.ID, e.Text, e.Author = id, text, "Dev"
	e.Date = time.Date(2026, 3, 2, 14, 3, 11, 0, time.FixedZone("", 3600))
	for _, p := range paths {
		e.Files = append(e.Files, decision.File{Path: p})
	}
	return e
}

func samples() []markdown.Entry {
	retry := entry("7k2m9x4q1c", "Retry three times with a fixed delay", "src/pay.go")
	retry.Because = "the gateway already rate-limits, and `retry_after` is never sent by its older regions, which most of our customers use"
	retry.Rejected = []decision.Rejection{{Option: "exponential backoff", WhyNot: "pushes p95 past 800 ms"}, {Option: "mode: eager"}}
	retry.Constraints = []string{"total wait < 500 ms"}
	retry.Supersedes, retry.Agent, retry.Revision = []string{"3hd8w0p5za"}, "claude", 2

	once := entry("3hd8w0p5za", "Never retry", "src/pay.go")
	once.Date, once.SupersededBy = once.Date.AddDate(0, -1, 0), []string{retry.ID}

	peer := entry("r-pool01", "Keep one writer", "src/db/a.go", "src/db/b c.go")
	peer.Source, peer.Expires, peer.Guessed = "commitlore", "2027-01-31", true
	peer.Extra = []decision.Field{{Key: "Warn", Value: "a second writer corrupts the log"}, {Key: "Status", Value: "not ours"}}
	peer.Retired, peer.RetiredBecause = true, "the store is gone"

	hostile := entry("a-->b", "<script>alert(1)</script> in C#", ".", "odd`<b>\n.txt")
	hostile.Because = "see [this](https://example.com), *really* &amp; __init__ at www.example.com"
	hostile.Globs = []string{"**/*.sql"}
	return []markdown.Entry{retry, once, peer, hostile}
}

func diff(want, got []markdown.Entry) string {
	byID := cmpopts.SortSlices(func(a, b markdown.Entry) bool { return a.ID < b.ID })
	sameZone := cmp.Comparer(func(a, b time.Time) bool { return a.Format(time.RFC3339) == b.Format(time.RFC3339) })
	return cmp.Diff(want, got, byID, sameZone, cmpopts.EquateEmpty())
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// The golden file has no update flag: its bytes are permanent.
func TestGolden(t *testing.T) {
	entries := samples()
	for range 2 {
		if d := cmp.Diff(read(t, "golden.md"), string(markdown.Render(entries))); d != "" {
			t.Error(d)
		}
		slices.Reverse(entries)
	}
}

func TestParseAsSaved(t *testing.T) {
	golden := read(t, "golden.md")
	for name, text := range map[string]string{
		"as written":      golden,
		"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(golden, "\n", "\r\n"),
		"prettier":        read(t, "wrapped.md"),
		"other bullets":   strings.ReplaceAll(golden, "\n- ", "\n\n*   "),
		"other bold":      regexp.MustCompile(`\*\*(\w+):\*\*`).ReplaceAllString(golden, "__${1}__:"),
		"no comments":     regexp.MustCompile(` <!--.*-->`).ReplaceAllString(golden, ""),
		"trailing spaces": strings.ReplaceAll(golden, "\n", "  \n"),
		"twice over":      golden + golden,
	} {
		got, problems := markdown.Parse([]byte(text))
		if d := diff(samples(), got); d != "" || problems != nil {
			t.Errorf("%s: %v\n%s", name, problems, d)
		}
		if !exportfile.IsOurs([]byte(text)) || !markdown.Mentions([]byte(text), "r-pool01") {
			t.Errorf("%s: not recognised", name)
		}
	}
}

func TestOtherFilesAreNotOurs(t *testing.T) {
	for _, text := range []string{"", "# Decisions\n\nAppend-only. Written by whyline.\n", "## Tools\n\nWritten by git-why, some say.\n"} {
		if exportfile.IsOurs([]byte(text)) {
			t.Errorf("%q is taken for ours", text)
		}
	}
	if markdown.Mentions(markdown.Render(samples()), "7k2m") {
		t.Error("a prefix counts as a mention")
	}
}

func TestDamageCostsOneEntry(t *testing.T) {
	for _, c := range []struct{ old, replacement, want string }{
		{" as `r-pool01`", "", "does not end in an id"},
		{"### Never retry", "Never retry", "it has no heading"},
		{"2026-02-02 14:03:11 +0100", "last week", `its date "last week"`},
		{"`src/db/a.go`", "`../a.go`", "outside the repository"},
	} {
		got, problems := markdown.Parse([]byte(strings.Replace(read(t, "golden.md"), c.old, c.replacement, 1)))
		if len(got) != 3 || len(problems) != 1 || !strings.Contains(problems[0].Error(), c.want) {
			t.Errorf("want 3 entries and %q, got %d and %v", c.want, len(got), problems)
		}
	}
}

func TestLaterRevisionWins(t *testing.T) {
	old, edited := entry("a", "A longer first wording", "x"), entry("a", "Second", "x")
	edited.Revision = 1
	got, _ := markdown.Parse(bytes.Join([][]byte{markdown.Render([]markdown.Entry{edited}), markdown.Render([]markdown.Entry{old})}, nil))
	if d := diff([]markdown.Entry{edited}, got); d != "" {
		t.Error(d)
	}
}

func manyEntries() []markdown.Entry {
	entries := make([]markdown.Entry, 10000)
	for i := range entries {
		entries[i] = samples()[0]
		entries[i].ID, entries[i].Files[0].Path = fmt.Sprintf("%010d", i), fmt.Sprintf("src/%d.go", i%700)
	}
	return entries
}

func BenchmarkRender(b *testing.B) {
	entries := manyEntries()
	for b.Loop() {
		markdown.Render(entries)
	}
}

func BenchmarkParse(b *testing.B) {
	data := markdown.Render(manyEntries())
	for b.Loop() {
		markdown.Parse(data)
	}
}
