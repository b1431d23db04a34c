package lists

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestRunsTakeAnyOrderAndRepeats(t *testing.T) {
	if diff := cmp.Diff([]Run{{1, 3}, {5, 5}, {7, 8}}, Runs([]int{8, 2, 5, 1, 2, 3, 7})); diff != "" {
		t.Error(diff)
	}
}
