package index

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/internal/git/history"
)

func TestForkKnowsWhenOnlyNewCommitsCanInherit(t *testing.T) {
	// Each commit is its id and its parents. Those of the old side begin with "old".
	for name, test := range map[string]struct{ commits, want []string }{
		"back":             {[]string{"old2 old1", "old1 base"}, []string{"old1", "old2"}},
		"across":           {[]string{"new1 base", "old1 base"}, []string{"old1"}},
		"merge within":     {[]string{"old2 base old1", "old1 base"}, []string{"old1", "old2"}},
		"merged the trunk": {[]string{"old2 old1 later", "old1 base"}, nil},
		"another root":     {[]string{"old2 base old1", "old1"}, nil},
	} {
		var f fork
		for _, line := range test.commits {
			ids := strings.Fields(line)
			f.see(history.Commit{ID: ids[0], Parents: ids[1:]}, strings.HasPrefix(line, "old"))
		}
		if diff := cmp.Diff(test.want, slices.Sorted(maps.Keys(f.left()))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
