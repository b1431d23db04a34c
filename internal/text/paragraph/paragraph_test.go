package paragraph_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/paragraph"
)

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"one\ntwo":                           "one two",
		"\n\none\r\n \t\r\n\r\ntwo\n":        "one\n\ntwo",
		"so:\n - a\n   b\n* c\n\n10. d\n\ne": "so:\n- a b\n* c\n10. d\n\ne",
		"in\n2024. Then\n-1 and\n*this*":     "in 2024. Then -1 and *this*",
	} {
		got := paragraph.Clean(text, decision.Clean)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
		if again := paragraph.Clean(got, decision.Clean); again != got {
			t.Errorf("%q is not stable: %q", got, again)
		}
	}
}
