package unseen

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"

func TestEmojiAndScriptsStayWhole(t *testing.T) {
	for name, text := range map[string]string{
		"family":            "👨\u200d👩\u200d👧",
		"skin tone":         "👩🏽\u200d💻",
		"styled and joined": "🏳\ufe0f\u200d⚧\ufe0f ❤\ufe0f\u200d🔥 🙂\u200d↔\ufe0f",
		"keycaps":           "1\ufe0f\u20e3 #\ufe0f\u20e3",
		"presentation":      "⚠\ufe0f ☺\ufe0e ©\ufe0f ‼\ufe0f",
		"flags":             scotland + "🇯🇵🏴\u200d☠\ufe0f",
		"Persian":           "می\u200cخواهم نامه\u0654\u200cها API\u200cها",
		"Arabic number":     "\u0600١٢",
		"Hindi":             "क्\u200dष क्\u200cष",
		"Malayalam":         "അവന്\u200d",
		"Sinhala":           "ශ්\u200dරී",
		"Khmer":             "ខ្ញុំ\u200bទៅ",
		"Mongolian":         "ᠭ\u180b\u180eᠠ",
		"Japanese name":     "葛\U000e0100城",
	} {
		for _, got := range []string{Clean(text), Escape(text), EscapeJSON(text)} {
			if got != text {
				t.Errorf("%s: %+q became %+q", name, text, got)
			}
		}
	}
}

func TestWhatCannotBeSeen(t *testing.T) {
	for _, c := range []struct{ text, clean, escaped string }{
		{"a\U000e0068\U000e0069", "a", `a\U000e0068\U000e0069`},
		{"a\u200bb\u200cc\u200dd\u2060e\u00adf", "abcdef", `a\u200bb\u200cc\u200dd\u2060e\u00adf`},
		{"a \u3164 \u034f\u200e b", "a b", `a \u3164 \u034f\u200e b`},
		{"a\ufe0f1\ufe0f\U000e0100", "a1", `a\ufe0f1\ufe0f\U000e0100`},
		{"😀\ufe0f\ufe0f\ufe01\U000e0158", "😀\ufe0f", "😀\ufe0f" + `\ufe0f\ufe01\U000e0158`},
		{"😀\u200d", "😀", `😀\u200d`},
		{"🏴\U000e0068\U000e0069\U000e007f", "🏴", `🏴\U000e0068\U000e0069\U000e007f`},
		{scotland + "\U000e0068", scotland, scotland + `\U000e0068`},
		{"می\u200c\u200d\u200cخ", "می\u200cخ", "می\u200c" + `\u200d\u200cخ`},
		{"\x1b[1;31mred\x1b(B\x1b[m", "red", `\x1b[1;31mred\x1b(B\x1b[m`},
		{"\x1b]8;;file:x\x1b\\link\x1b]8;;\x07", "link", `\x1b]8;;file:x\x1b\link\x1b]8;;\x07`},
		{"a\tb\r\nc\x00d\u009b\x7f", "a b c d", `a b  c\x00d\u009b\x7f`},
		{"left\u202eright\ufffd", "leftright\ufffd", `left\u202eright` + "\ufffd"},
		{"\xe2\x80\u200b\x8b", "\ufffd\ufffd\ufffd", `\xe2\x80\u200b\x8b`},
	} {
		if got := Clean(c.text); got != c.clean {
			t.Errorf("Clean(%+q) = %+q, want %+q", c.text, got, c.clean)
		}
		if got := Escape(c.text); got != c.escaped {
			t.Errorf("Escape(%+q) = %+q, want %+q", c.text, got, c.escaped)
		}
	}
}

func TestNothingUnseenIsLeft(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	piece := rapid.SampledFrom([]string{
		" ", "\n", "a", "1", "😀", "🏴", scotland, "ی", "\u0654", "ក", "葛", "ᠭ", "\u20e3", "\x1b[0m", "\x7f",
		"\u200b", "\u200c", "\u200d", "\u180b", "\u180e", "\ufe0f", "\ufeff", "\U000e0067", "\U000e0100",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "")
		encoded, _ := json.Marshal(text)
		escaped := EscapeJSON(string(encoded))
		for _, result := range []string{Clean(text), Escape(text), escaped} {
			if _, char, _ := Cut(result); char != "" {
				t.Fatalf("%+q became %+q, which hides %+q", text, result, char)
			}
		}
		var decoded string
		if err := json.Unmarshal([]byte(escaped), &decoded); err != nil || decoded != text {
			t.Fatalf("%+q came back from %s as %+q: %v", text, escaped, decoded, err)
		}
	})
}
