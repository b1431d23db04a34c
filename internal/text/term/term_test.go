package term

import (
	"flag"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestEscape(t *testing.T) {
	for in, want := range map[string]string{
		"naïve 日本語 👩‍💻":    "naïve 日本語 👩‍💻",
		"\x1b]0;title\x07": `\x1b]0;title\x07`,
		"a\tb\r\nc":        "a b  c",
		"\u009b2J \x7f":    `\u009b2J \x7f`,
		"\x9b caf\xe9":     `\x9b caf\xe9`,
		"left\u202eright":  `left\u202eright`,
		"kept \ufffd\x00":  "kept \ufffd" + `\x00`,
	} {
		if got := Escape(in); got != want {
			t.Errorf("Escape(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestCode(t *testing.T) {
	for in, want := range map[string]string{
		"\ufeff\tx\r\n": "    x",
		"日本\tx\x1b":     `日本    x\x1b`,
	} {
		if got := Code(in); got != want {
			t.Errorf("Code(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	for _, c := range []struct {
		text  string
		width int
		want  []string
	}{
		{"", 10, []string{""}},
		{"one two three", 0, []string{"one two three"}},
		{"one two three", 7, []string{"one two", "three"}},
		{"  indented text", 11, []string{"  indented", "text"}},
		{"a https://example.com", 10, []string{"a", "https://ex", "ample.com"}},
		{"日本語の文。次", 10, []string{"日本語の", "文。次"}},
		{"e\u0301e\u0301e\u0301", 2, []string{"e\u0301e\u0301", "e\u0301"}},
		{"日本", 1, []string{"日", "本"}},
	} {
		if diff := cmp.Diff(c.want, Wrap(c.text, c.width)); diff != "" {
			t.Errorf("Wrap(%q, %d):\n%s", c.text, c.width, diff)
		}
	}
}

func TestPadAndTruncateCountColumns(t *testing.T) {
	if got := Pad(Truncate("日本語です", 6), 6); got != "日本… " {
		t.Errorf("got %q", got)
	}
}

func TestAnyBytesBecomeHarmlessLinesThatFit(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	piece := rapid.SampledFrom([]string{" ", "word", ".", "日", "。", "é", "\x1b[2J", "\n", "\x9b", "\xe6", "\u202e", "👩‍💻"})
	rapid.Check(t, func(t *rapid.T) {
		text := Escape(strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), ""))
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\x1b\n\u202e") {
			t.Fatalf("%q is not harmless", text)
		}
		width := rapid.IntRange(2, 30).Draw(t, "width")
		lines := Wrap(text, width)
		for _, line := range lines {
			if Width(line) > width {
				t.Fatalf("%q is wider than %d", line, width)
			}
		}
		if got := strings.Join(lines, ""); strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Fatalf("%q became %q", text, lines)
		}
	})
}
