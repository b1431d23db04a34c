package hooks

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gitwhy/git-why/gitx"
)

// Whatever git's cleanup turns out to be, adding to a message must move no line of it.
func TestAddingKeepsEveryLine(t *testing.T) {
	lines := rapid.SampledFrom([]string{"text", "", "# comment", "#", " # indented", "---", "Key: value", "#" + scissors})
	rapid.Check(t, func(t *rapid.T) {
		content := "Subject\n" + strings.Join(append(rapid.SliceOf(lines).Draw(t, "lines"), ""), "\n")
		editor := rapid.Bool().Draw(t, "editor")
		d := parseDraft(content, gitx.Config{}, editor)
		result := d.with(strings.TrimRight(d.message(), space) + "\nWhy: so\n")
		if without := strings.Replace(result, "Why: so\n", "", 1); without != content {
			t.Fatalf("%q became %q", content, result)
		}
		if kept, _, _ := strings.Cut(result, scissors); !strings.Contains(kept, "Why: so\n") {
			t.Fatalf("the trailer is below the scissors in %q", result)
		}
	})
}
