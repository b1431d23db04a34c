package imports_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/imports"
	"github.com/gitwhy/git-why/trailer"
)

const whylineLog = ".whyline/decisions.md"

func fixture(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// project writes files to a new folder.
func project(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// read imports path and writes out all that came of it.
func read(root, path string) string {
	b, err := imports.Read(root, filepath.Join(root, path))
	if err != nil {
		return err.Error()
	}
	var out strings.Builder
	for _, item := range b.Items {
		out.WriteString(trailer.Format(item.Record))
		if item.Retired {
			fmt.Fprintln(&out, "retired:", item.RetiredBecause)
		}
		out.WriteString("\n")
	}
	for _, p := range b.Problems {
		fmt.Fprintf(&out, "%s:%d: %s\n", p.Path, p.Line, p.Reason)
	}
	return out.String()
}

func expect(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if text, absent := strings.CutPrefix(want, "!"); strings.Contains(got, text) == absent {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

// The ids in the golden file must never change, or a second import would add everything again.
func TestProject(t *testing.T) {
	if d := cmp.Diff(fixture(t, "project.golden"), read("testdata/project", ".")); d != "" {
		t.Error(d)
	}
}

func inUTF16(text string) string {
	data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text)))
	return string(data)
}

func TestWhylineAsSaved(t *testing.T) {
	clean := fixture(t, "project/"+whylineLog)
	want := read(project(t, map[string]string{whylineLog: clean}), ".")
	for name, changes := range map[string][]string{
		"BOM and CRLF":    {"# Decisions", "\ufeff# Decisions", "\n", "\r\n"},
		"en dashes":       {"02 —", "02 –", "loader —", "loader –"},
		"hyphens":         {"02 —", "02 -", "loader —", "loader -"},
		"double hyphens":  {"02 —", "02 --", "loader —", "loader --"},
		"other dates":     {"2026-03-02", "2 March 2026", "2026-03-14", "14/03/2026"},
		"formatted":       {"- an", "* an", "- threads", "* threads", "__init__", "**init**", "load_all", `load\_all`, "a * b", `a \* b`},
		"wrapped":         {"only when", "only\nwhen", "too slow", "too\n  slow", ", app/", ",\napp/"},
		"compact":         {"\n\n", "\n"},
		"other labels":    {"**Because:**", "__because__:", "**Files:**", "Files:"},
		"underlined":      {"## 2026-03-02", "2026-03-02", "lazily\n", "lazily\n------\n"},
		"no-break spaces": {" ", "\u00a0"},
		"deeper headings": {"## ", "### "},
		"coloured":        {"## 2026-03-02", "\x1b[1;32m## 2026-03-02\x1b[0m"},
		"prose between":   {"\n## 2026-03-14", "\nA remark.\n\n## 2026-03-14"},
	} {
		text := strings.NewReplacer(changes...).Replace(clean)
		for _, saved := range []string{text, inUTF16(text)} {
			if d := cmp.Diff(want, read(project(t, map[string]string{whylineLog: saved}), ".")); d != "" {
				t.Errorf("%s: %s", name, d)
			}
		}
	}
}

func TestWhylineFaults(t *testing.T) {
	clean := fixture(t, "project/"+whylineLog)
	for _, c := range []struct{ old, replacement, want string }{
		{"- threads\n", "<<<<<<< HEAD\n- threads\n=======\n- forks\n>>>>>>> topic\n", `:5: skipped "Load plug-ins lazily": it lies between conflict markers`},
		{"2026-03-02", "03/02/2026", `the date "03/02/2026": the day and the month could be either way round`},
		{"2026-03-02 — ", "", "its heading is not of the form"},
		{"threads", "ghp_" + strings.Repeat("q7Zk2L", 6), ":5: skipped a decision that holds a GitHub token"},
		{"threads", strings.Repeat("long ", 900), "the limit is 4,000"},
	} {
		got := read(project(t, map[string]string{whylineLog: strings.Replace(clean, c.old, c.replacement, 1)}), ".")
		expect(t, got, c.want, "Why: Keep one log", "!Why: Load", "!q7Zk2L")
	}
	expect(t, read(project(t, map[string]string{whylineLog: strings.Replace(clean, "## 2026-03-14", "2026-03-14", 1)}), "."),
		"Why-Id: 0123", ":20: skipped a decision: its heading")
	expect(t, read(project(t, map[string]string{whylineLog: strings.Replace(clean, "—", "\x97", 1)}), "."), "line 5 is not UTF-8")
	expect(t, read(project(t, map[string]string{whylineLog: strings.Replace(clean, "app/load", "../load", 1)}), "."),
		"Why: Load", "!Why-File: ..", `left out the path "../load_all.py"`)
}

func TestADamagedHeadingIsReported(t *testing.T) {
	const log = "# Decisions\n\nFirst\n\n**Because:** one\n\n## 2026-03-02 — Second\n\n**Because:** two\n\nThird\n\n**Because:** three\n"
	expect(t, read(project(t, map[string]string{whylineLog: log}), "."),
		":5: skipped a decision: its heading", "Why: Second\nWhy-Because: two\n", ":13: skipped a decision: its heading")
}

func TestADRSections(t *testing.T) {
	got := read(project(t, map[string]string{
		"docs/adr/ADR-001.md": "# Poll\n\n## Decision (final)\n\nEvery minute.\n",
		"docs/adr/ADR-002.md": "# Push\n\n## Musings\n\nYes.\n",
	}), ".")
	expect(t, got, "Why-Outcome: Every minute.", "ADR-002.md:0: skipped the file: it has no section")
}

func TestLedgerCompletesTheLog(t *testing.T) {
	stripped := regexp.MustCompile(`<!--.*-->`).ReplaceAllString(fixture(t, "project/"+whylineLog), "")
	got := read(project(t, map[string]string{whylineLog: stripped, ".whyline/ledger.jsonl": `
{"type": "Instruction", "id": "1", "text": "PROMPT", "decision": "PROMPT"}
{"type": "Note", "id": "aa", "ts": "2026-03-14T09:30:00.250Z", "decision": "Keep one log — for now", "prompt": "PROMPT"}
{"type": "Note", "id": "bb", "ts": "2026-03-15T10:00:00.000Z", "decision": "Only here", "alternatives": [{"option": "a", "why_not": "b"}]}
{"type": "Instruction", "text": "PROMPT, torn`}), ".")
	expect(t, got, "for now\nWhy-Date: 2026-03-14T09:30:00Z\nWhy-Source: whyline\nWhy-Id: aa\n", "Only here\nWhy-Rejected: a: b\n",
		"ledger.jsonl:5: skipped the line", "!PROMPT")
	if n := strings.Count(got, "Why: "); n != 3 {
		t.Errorf("got %d decisions", n)
	}
}

func TestADRStatus(t *testing.T) {
	const form = "# ADR-000%d: %s\n\n%s\n\n## Decision\n\nSo be it.\n"
	supersedes := "Why-Supersedes: " + decision.DeriveID("adr log/0001-old.md", time.Unix(0, 0))
	for _, c := range []struct{ old, next, want string }{
		{"* Status: superseded by [ADR-0002](./0002-new.md)", "* Status: accepted", supersedes},
		{"**Status:** Superseded by ADR-2", "", supersedes},
		{"| Status | Superseded by 0002 |", "", supersedes},
		{"", "## Status\n\nAccepted. Supersedes [1. Old](0001-old.md)\nAmends [9. Other](0009.md)", supersedes},
		{"", "Supersedes: ADR-0001", supersedes},
		{"Status: Accepted (2026-01-02). The port is superseded by ADR-0002", "", "!Supersedes"},
		{"Status: Partially superseded by ADR-0002", "", "!Supersedes"},
		{"Status: Superseded by a chat", "", `retired: the status of the record is "Superseded by a chat"`},
		{"## Status\n\nDeprecated", "", "retired:"},
		{"Status: Rejected", "", "retired:"},
		{"Status: Proposed", "", `skipped "Old": its status is "Proposed"`},
		{"<<<<<<< HEAD", "", "0001-old.md:3: skipped the file: it has a conflict marker"},
	} {
		got := read(project(t, map[string]string{
			".adr-dir": "log\r\n", "log/0001-old.md": fmt.Sprintf(form, 1, "Old", c.old), "log/0002-new.md": fmt.Sprintf(form, 2, "New", c.next),
		}), ".")
		if expect(t, got, c.want, "Why: New\n"); !strings.Contains(c.want, "retired") {
			expect(t, got, "!retired")
		}
	}
}

func TestAnUnknownChoiceRejectsNothing(t *testing.T) {
	text := strings.Replace(fixture(t, "project/docs/decisions/0007-queue.md"), `"A table in the database"`, `"Something else"`, 1)
	expect(t, read(project(t, map[string]string{"q.md": text}), "q.md"), "Why-Outcome: Something else", "!Why-Rejected")
}

func TestJSON(t *testing.T) {
	for text, want := range map[string]string{
		`{"decisions": [{"id": "A1", "decision": "Poll", "files": ["a"], "date": "2026-03-02T10:00:00+01:00"}]}`: "Why: Poll\nWhy-File: a\nWhy-Date: 2026-03-02T10:00:00+01:00\nWhy-Id: a1\n",
		`[{"id": "a", "decision": "Old", "superseded_by": ["b"]}, {"id": "b", "decision": "New"}]`:               "Why: New\nWhy-Supersedes: a\n",
		`{"id": "a", "decision": "Old", "superseded_by": ["gone"]}`:                                              "retired: superseded by gone",
		`[{"decision": "A", "rejected": "x"}]`:                                                                   `skipped decision 1: "rejected" has the wrong type`,
		`[{"decision": "A", "id": "a\nWhy: forged"}]`:                                                            "cannot be an id",
		`[{"decision": "A", "details": [{"key": "Retires", "value": "b"}]}]`:                                     "a key that cannot be stored",
		`[{"because": "nothing"}]`:                                                                               "has no text",
		"{\n\"decisions\": [,]}":                                                                                 "line 2 is not valid JSON",
		"{\n<<<<<<< HEAD\n}":                                                                                     "line 2 is a conflict marker",
		`{"name": "a package"}`:                                                                                  `it has no list of "decisions"`,
		"# Notes\n\nNothing here.\n":                                                                             `cannot import "file": it is not a whyline log`,
	} {
		expect(t, read(project(t, map[string]string{"file": text}), "file"), want)
	}
}

func TestOrigins(t *testing.T) {
	b, err := imports.Read("testdata/project", "testdata/project/.whyline")
	if err != nil {
		t.Fatal(err)
	}
	var origins imports.Origins
	origins.Add("first", []byte("## 2 March 2026 - Load plugins lazily\r\n"))
	origins.Add("second", []byte(fixture(t, "project/"+whylineLog)))
	if got := origins.Of(b.Items[0]) + " " + origins.Of(b.Items[1]); got != "first second" {
		t.Errorf("got %s", got)
	}
}
