package source

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

// The values are the example of docs/format.md, and are stored in commits.
func TestFingerprintsArePinned(t *testing.T) {
	for _, text := range []string{"func charge() error {\n\n\treturn retry(3)\n}\n", "\ufefffunc charge ( ) error{\r\n \r\n  return retry( 3 )\r\n}"} {
		keys := Keys(Split([]byte(text)))
		if diff := cmp.Diff([]string{"80p1y", "k84089", "cq1ww8"}, []string{Print(keys[2]), Hash(keys), Tally(keys)}); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}

func lines() *rapid.Generator[[]string] {
	return rapid.SliceOfN(rapid.SampledFrom([]string{"", "}", "a", "  a", "b", "c", "\td"}), 0, 30)
}

func TestFindFindsEveryRunAndNoOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := Keys(append(lines().Draw(t, "lines"), "last"))
		from := rapid.IntRange(0, len(keys)-1).Draw(t, "from")
		run := keys[from:rapid.IntRange(from+1, len(keys)).Draw(t, "to")]
		var want []int
		for at := range len(keys) - len(run) + 1 {
			if slices.Equal(keys[at:at+len(run)], run) {
				want = append(want, at)
			}
		}
		if diff := cmp.Diff(want, Find(keys, len(run), Hash(run))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestUnchangedLinesAreTheSameOnBothSides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		old, current := lines().Draw(t, "old"), lines().Draw(t, "new")
		d := Compare(old, current)
		if a, b := pick(old, d.Removed, false), pick(current, d.Added, false); !slices.Equal(a, b) {
			t.Fatalf("kept %q of the old lines, but %q of the new", a, b)
		}
	})
}

func TestNewFunctionOwnsItsBrace(t *testing.T) {
	a, b, c := "func a() {\n\treturn\n}\n\n", "func b() {\n\treturn\n}\n\n", "func c() {\n\treturn\n}\n\n"
	for _, current := range []string{b + a + c, a + b + c, a + c + b} {
		text := Split([]byte(current))
		added := pick(text, Compare(Split([]byte(a+c)), text).Added, true)
		if got := strings.TrimSpace(strings.Join(added, "\n")); got != strings.TrimSpace(b) {
			t.Errorf("in %q the added lines are %q", current, added)
		}
	}
}

func pick(lines []string, marks []bool, mark bool) (picked []string) {
	for i, line := range lines {
		if marks[i] == mark {
			picked = append(picked, line)
		}
	}
	return picked
}
