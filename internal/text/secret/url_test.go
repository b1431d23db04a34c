package secret

import "testing"

func TestMaskURL(t *testing.T) {
	for in, want := range map[string]string{
		"origin":                                  "origin",
		"git@example.com:a/b.git":                 "git@example.com:a/b.git",
		"https://example.com/a.git":               "https://example.com/a.git",
		"https://token@example.com/a.git":         "https://***@example.com/a.git",
		"remote.x.url=https://me:p@s/s@host/a":    "remote.x.url=https://***@host/a",
		"https://me:pass@example.com/a?token=abc": "https://***@example.com/a?***",
		"https://example.com/a?user=a@b&token=c":  "https://***",
	} {
		if got := MaskURL(in); got != want {
			t.Errorf("MaskURL(%q) = %q, want %q", in, got, want)
		}
	}
}
