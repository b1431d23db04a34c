package lists

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestJoinKeepsTheOrder(t *testing.T) {
	items := strings.Fields("b1 a1 b2 c1 b3 a2 b4 b5")
	got := Join(items, func(s string) byte { return s[0] }, func(a, b string) string { return a + b })
	if diff := cmp.Diff([]string{"b1b2b3b4b5", "a1a2", "c1"}, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]int{2, 1, 3}, Unique([]int{2, 1, 2, 3, 1})); diff != "" {
		t.Error(diff)
	}
}
