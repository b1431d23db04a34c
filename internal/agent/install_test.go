package agents

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// files maps paths to their content, which is "-> TARGET" for a symlink.
type files map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f files) write(t *testing.T) (root string) {
	root = filepath.Join(t.TempDir(), "work")
	must(t, os.Mkdir(root, 0o700))
	for name, content := range f {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			must(t, os.Symlink(target, path))
		} else {
			must(t, os.WriteFile(path, []byte(content), 0o600))
		}
	}
	return root
}

// snapshot includes what lies beside the work tree.
func snapshot(t *testing.T, root string) files {
	all := files{}
	must(t, filepath.WalkDir(filepath.Dir(root), func(path string, _ fs.DirEntry, err error) error {
		name, _ := filepath.Rel(root, path)
		if target, linkErr := os.Readlink(path); linkErr == nil {
			all[name] = "-> " + target
		} else if content, readErr := os.ReadFile(path); readErr == nil {
			all[name] = string(content)
		}
		return err
	}))
	return all
}

func apply(t *testing.T, root string, plan func(string) ([]Edit, []error)) error {
	edits, problems := plan(root)
	for _, edit := range edits {
		path := filepath.Join(root, edit.Path)
		if edit.After == nil {
			must(t, os.Remove(path))
			continue
		}
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, edit.After, 0o600))
	}
	return errors.Join(problems...)
}

// roundTrip installs, and checks that doing so again changes nothing and that
// removing restores everything. It returns the installed state.
func roundTrip(t *testing.T, before files) (installed files, problems error) {
	t.Helper()
	root := before.write(t)
	problems = apply(t, root, Install)
	installed = snapshot(t, root)
	if again, _ := Install(root); len(again) > 0 {
		t.Errorf("a second Install changes %s", again[0].Path)
	}
	_ = apply(t, root, Remove) // the same problems
	if diff := cmp.Diff(before, snapshot(t, root)); diff != "" {
		t.Errorf("Remove did not restore (-want +got):\n%s", diff)
	}
	return installed, problems
}

// TestGolden pins what is generated. Read the comment on subscription before
// accepting a change to Codex's hooks.
func TestGolden(t *testing.T) {
	for _, name := range []string{"fresh", "existing"} {
		path := filepath.Join("testdata", name+".txtar")
		archive, err := txtar.ParseFile(path)
		must(t, err)
		before, got := files{}, &txtar.Archive{Comment: archive.Comment}
		for _, file := range archive.Files {
			if name, ok := strings.CutPrefix(file.Name, "before/"); ok {
				before[name], got.Files = string(file.Data), append(got.Files, file)
			}
		}
		installed, problems := roundTrip(t, before)
		must(t, problems)
		for _, p := range parts(tree(t.TempDir())) {
			if installed[p.path] != before[p.path] {
				got.Files = append(got.Files, txtar.File{Name: "after/" + p.path, Data: []byte(installed[p.path])})
			}
		}
		if *update {
			must(t, os.WriteFile(path, txtar.Format(got), 0o666))
		} else if diff := cmp.Diff(string(txtar.Format(archive)), string(txtar.Format(got))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", path, diff)
		}
	}
}

func TestWindowsFilesKeepTheirForm(t *testing.T) {
	before := files{
		"AGENTS.md":             "\ufeff# Ours\r\n\r\nNo final newline",
		".claude/settings.json": "\ufeff{\r\n\t\"model\": \"x\"\r\n}",
		".codex/config.toml":    "\ufeffmodel = \"x\"\r\n",
	}
	installed, problems := roundTrip(t, before)
	must(t, problems)
	for name := range before {
		text := installed[name]
		if !strings.HasPrefix(text, "\ufeff") || !strings.Contains(text, "why") || strings.Count(text, "\n") != strings.Count(text, "\r\n") {
			t.Errorf("%s became %q", name, text)
		}
	}
}

func TestLinkedInstructionsAreWrittenOnce(t *testing.T) {
	for holder, before := range map[string]files{
		"AGENTS.md":     {"CLAUDE.md": "-> AGENTS.md", "GEMINI.md": "-> CLAUDE.md"},
		"CLAUDE.md":     {"CLAUDE.md": "Ours\n", "AGENTS.md": "-> CLAUDE.md", "GEMINI.md": "-> AGENTS.md"},
		"docs/rules.md": {"docs/rules.md": "", "AGENTS.md": "-> docs/rules.md", "CLAUDE.md": "-> docs/rules.md"},
	} {
		installed, problems := roundTrip(t, before)
		must(t, problems)
		if text := installed[holder]; strings.Count(text, "git why note") != 1 || strings.Contains(text, "@AGENTS.md") {
			t.Errorf("%s became %q", holder, text)
		}
	}
}

func TestLongInstructionsGetTheBlockWhereCodexReadsIt(t *testing.T) {
	installed, problems := roundTrip(t, files{"AGENTS.md": strings.Repeat("A rule.\n", 5000)})
	must(t, problems)
	if !strings.Contains(installed["AGENTS.md"][:codexReads], "--commit REV") {
		t.Error("the block lies beyond what Codex reads")
	}
}

func TestUnsafeFilesAreLeftAloneAndReported(t *testing.T) {
	for _, c := range []struct {
		before  files
		problem string
	}{
		{files{".claude/settings.json": `{"hooks": [oops`}, `".claude/settings.json" alone: not valid JSON: line 1`},
		{files{".gemini/settings.json": `{"hooks": []}`}, `"hooks" is not an object`},
		{files{".claude/settings.json": `{"permissions": {"allow": "all"}}`}, `"permissions.allow" is not an array`},
		{files{".mcp.json": `[]`}, `its content is not an object`},
		{files{".codex/config.toml": "model = "}, "not valid TOML"},
		{files{".codex/config.toml": "mcp_servers = {}\n"}, "inline table"},
		{files{"AGENTS.md": "<!-- git-why:begin -->\nOurs\n"}, "do not make one pair"},
		{files{"AGENTS.md": "\xff\xfe#\x00"}, "not UTF-8"},
		{files{"AGENTS.md/x": ""}, "not a regular file"},
		{files{"AGENTS.md": "-> ../mine.md", "../mine.md": "Mine\n"}, "out of the work tree"},
		{files{"AGENTS.md": "-> ../missing.md"}, "out of the work tree"},
		{files{".claude": "-> ../elsewhere"}, "out of the work tree"},
		{files{"AGENTS.md": "-> .git/config", ".git/config": ""}, "out of the work tree"},
		{files{"AGENTS.md": "-> AGENTS.md"}, "too many links"},
	} {
		installed, problems := roundTrip(t, c.before)
		if problems == nil || !strings.Contains(problems.Error(), c.problem) {
			t.Errorf("%v: got %v, want %q", c.before, problems, c.problem)
		}
		for name, content := range installed {
			if old, existed := c.before[name]; existed && content != old || !existed && strings.HasPrefix(name, "..") {
				t.Errorf("%v: %s was written", c.before, name)
			}
		}
		if installed[".codex/hooks.json"] == "" {
			t.Errorf("%v: the other files were not set up", c.before)
		}
	}
}

func TestRemoveKeepsWhatWasAddedLater(t *testing.T) {
	root := files{
		".codex/hooks.json": `{"hooks": {"Stop": [{"hooks": [{"command": "git why hook codex"}, {"command": "make"}]}]}}`,
		"AGENTS.md":         "A\n\n<!-- git-why:begin -->\nAn older text\n<!-- git-why:end -->\n\nB\n",
	}.write(t)
	must(t, apply(t, root, Install))
	if text := snapshot(t, root)["AGENTS.md"]; strings.Contains(text, "older") || !strings.HasSuffix(text, "-->\n\nB\n") {
		t.Errorf("the block was not upgraded in place: %q", text)
	}
	must(t, apply(t, root, Remove))
	want := files{".codex/hooks.json": `{"hooks": {"Stop": [{"hooks": [ {"command": "make"}]}]}}`, "AGENTS.md": "A\n\nB\n"}
	if diff := cmp.Diff(want, snapshot(t, root)); diff != "" {
		t.Error(diff)
	}
}

func TestIsSetUp(t *testing.T) {
	root := files{".gemini/settings.json": "{"}.write(t)
	_ = apply(t, root, Install) // reports Gemini's file
	for agent, want := range map[string]bool{Claude: true, Codex: true, Gemini: false} {
		if IsSetUp(root, agent) != want || IsSetUp(t.TempDir(), agent) {
			t.Errorf("%s: want %t after Install, and false before", agent, want)
		}
	}
}
