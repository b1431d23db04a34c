package textfile_test

import (
	"testing"

	"github.com/gitwhy/git-why/internal/text/textfile"
)

func TestDecode(t *testing.T) {
	for _, data := range []string{
		"# é\n", "\ufeff# é\r\n", "# é\r", "# é\r\r\n",
		"\xff\xfe#\x00 \x00\xe9\x00\r\x00\n\x00", "\xfe\xff\x00#\x00 \x00\xe9\x00\n",
		"#\x00 \x00\xe9\x00\n\x00", "\x00#\x00 \x00\xe9\x00\n",
	} {
		if got := textfile.Decode([]byte(data)); got != "# é\n" {
			t.Errorf("Decode(%q) = %q", data, got)
		}
	}
}

func TestIsConflictMarker(t *testing.T) {
	for line, want := range map[string]bool{
		"<<<<<<< HEAD": true, ">>>>>>>": true, "||||||| base": true,
		"=======": false, "<<<<<< short": false, "<<<<<<<x": false, "": false,
	} {
		if got := textfile.IsConflictMarker(line); got != want {
			t.Errorf("IsConflictMarker(%q) = %v", line, got)
		}
	}
}

func TestShorten(t *testing.T) {
	for s, want := range map[string]string{
		"fits in the twenty é":          "fits in the twenty é",
		"One sentence. And another one": "One sentence. …",
		"words without any full stop":   "words without any …",
		"一二三四五六七八九十一二三四五六七八九十一":         "一二三四五六七八九十一二三四五六七八 …",
	} {
		if got := textfile.Shorten(s, 20); got != want {
			t.Errorf("Shorten(%q) = %q", s, got)
		}
	}
}
