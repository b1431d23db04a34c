package textblock

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestRemoveUndoesAdding(t *testing.T) {
	m := Markers{Begin: "# begin", End: "# end"}
	pieces := rapid.SampledFrom([]string{"\n", "\r\n", "text", " ", "say # begin"})
	rapid.Check(t, func(t *rapid.T) {
		var before []byte
		if start := rapid.SampledFrom([]string{"", "\ufeff", "none"}).Draw(t, "start"); start != "none" {
			before = append([]byte{}, start+strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "pieces"), "")...)
		}
		for _, add := range []func([]byte, string) ([]byte, error){m.Append, m.Prepend} {
			old, _ := add(before, "old\n")
			upgraded, _ := add(old, "new\n")
			direct, _ := add(before, "new\n")
			if string(upgraded) != string(direct) || !strings.Contains(string(direct), "\nnew") {
				t.Fatalf("upgrading gave %q, adding %q", upgraded, direct)
			}
			if body := m.Body(direct); body != "new\n" {
				t.Fatalf("the body of %q is %q", direct, body)
			}
			if after, err := m.Remove(direct); err != nil || !cmp.Equal(before, after) {
				t.Fatalf("%q became %q, then %q (%v)", before, direct, after, err)
			}
		}
	})
}
