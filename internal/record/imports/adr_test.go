package imports_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gitwhy/git-why/internal/record/imports"
)

// markupLines are pieces of all three markups, whole and broken.
var markupLines = []string{
	"", "", "# 1. Jobs", "## Status", "## Decision", "### Option 1", "## Options", "## Alternatives", "Decision", "=====", "-----", "---", "+++",
	"= Jobs", "== Decision", "----", "|===", "| a", "|", "|-|-|", "| Status | Rejected |", "=== ===", ".. note::", ".. list-table::", "   * - a", "::",
	":status: draft", "status: [", "Status: Accepted", "Superseded by ADR-1", "Supersedes:", "- **Cron**: slow", "  - (chosen)", "1. A table", "**Cons:**",
	"**Rejected:**", "Chosen option:", "Chosen option: \"1\", because", "Rejected because", "<table><tr>", "<h1>", "~~", "!!! note", "```", "[a](%)", "é ✅ ⟦9⟧",
	"Date: 1.2.2026", "<<a>>", "`a <b>`_", "**", "✅",
}

func TestAnyADRIsTakenOrNamedHoweverItIsSaved(t *testing.T) {
	root := project(t, map[string]string{"adr/0002-other.md": "# Other\n\n## Decision\n\nYes.\n"})
	rapid.Check(t, func(t *rapid.T) {
		name := "adr/0001-jobs" + rapid.SampledFrom([]string{".md", ".rst", ".adoc"}).Draw(t, "extension")
		text := "\n\n" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(markupLines), 0, 40).Draw(t, "lines"), "\n")
		defer os.Remove(filepath.Join(root, name))
		var results []string
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), inUTF16(text)} {
			if err := os.WriteFile(filepath.Join(root, name), []byte(saved), 0o666); err != nil {
				t.Fatal(err)
			}
			results = append(results, read(root, "."))
		}
		if len(slices.Compact(slices.Clone(results))) != 1 || strings.Count(results[0], name) != 1 {
			t.Errorf("got %q", results)
		}
	})
}

func TestWhereADRsAreFound(t *testing.T) {
	const record = "# Jobs\n\n## Decision\n\nA table.\n"
	want := []string{
		"0001-at-the-root.md", "architecture-decision-record/0001-jobs.md", "blog/content/decisions/jobs.md", "docs/architecture/adr-001-jobs.md",
		"docs/decision-log/web/0001-jobs/README.md", "pkg/notes/20260314-jobs.md",
	}
	files := map[string]string{".log4brains.yml": "project:\n  packages:\n    - adrFolder: ./pkg/notes\n    - adrFolder: ../outside\n"}
	for _, name := range append([]string{"docs/guide.md", "vendor/x/adr/0001-jobs.md", "a/testdata/adr/0001-jobs.md", "src/decisions/README.md"}, want...) {
		files[name] = record
	}
	root := project(t, files)
	b, err := imports.Read(root, root, append(slices.Collect(maps.Keys(files)), "adr/0009-deleted.md")...)
	if err != nil {
		t.Fatal(err)
	}
	if d := cmp.Diff(want, slices.Sorted(slices.Values(b.Files))); d != "" || b.Problems != nil {
		t.Error(d, b.Problems)
	}
}

func TestExpiry(t *testing.T) {
	for expires, want := range map[string]string{
		"14 March 2020": "Why-Expires: 2020-03-14\n", "when 2.0 ships": "Why-Expires: when 2.0 ships\n",
		"03/02/2020": `skipped "Poll": its expiry is in doubt: cannot read the date "03/02/2020"`,
	} {
		expect(t, read(project(t, map[string]string{"e.json": `[{"decision": "Poll", "expires": "` + expires + `"}]`}), "e.json"), want)
	}
}
