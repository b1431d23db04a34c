package registry

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/agent/agenttest"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// TestGolden pins what is generated. Read the comment in package codex before
// accepting a change to its hooks.
func TestGolden(t *testing.T) {
	for _, name := range []string{"fresh", "existing"} {
		golden := filepath.Join("testdata", name+".txtar")
		archive, err := txtar.ParseFile(golden)
		agenttest.Must(t, err)
		before, got := agenttest.Files{}, &txtar.Archive{Comment: archive.Comment}
		for _, file := range archive.Files {
			if name, ok := strings.CutPrefix(file.Name, "before/"); ok {
				before[name], got.Files = string(file.Data), append(got.Files, file)
			}
		}
		installed, problems := agenttest.RoundTrip(t, before, All()...)
		agenttest.Must(t, problems)
		for _, path := range paths(agent.Tree(t.TempDir())) {
			if installed[path] != before[path] {
				got.Files = append(got.Files, txtar.File{Name: "after/" + path, Data: []byte(installed[path])})
			}
		}
		if *update {
			agenttest.Must(t, os.WriteFile(golden, txtar.Format(got), 0o666))
		} else if diff := cmp.Diff(string(txtar.Format(archive)), string(txtar.Format(got))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", golden, diff)
		}
	}
}

func TestWindowsFilesKeepTheirForm(t *testing.T) {
	before := agenttest.Files{
		"AGENTS.md":             "\ufeff# Ours\r\n\r\nNo final newline",
		".claude/settings.json": "\ufeff{\r\n\t\"model\": \"x\"\r\n}",
		".codex/config.toml":    "\ufeffmodel = \"x\"\r\n",
	}
	installed, problems := agenttest.RoundTrip(t, before, All()...)
	agenttest.Must(t, problems)
	for name := range before {
		text := installed[name]
		if !strings.HasPrefix(text, "\ufeff") || !strings.Contains(text, "why") || strings.Count(text, "\n") != strings.Count(text, "\r\n") {
			t.Errorf("%s became %q", name, text)
		}
	}
}

func TestLinkedInstructionsAreWrittenOnce(t *testing.T) {
	for holder, before := range map[string]agenttest.Files{
		"AGENTS.md":     {"CLAUDE.md": "-> AGENTS.md", "GEMINI.md": "-> CLAUDE.md"},
		"CLAUDE.md":     {"CLAUDE.md": "Ours\n", "AGENTS.md": "-> CLAUDE.md", "GEMINI.md": "-> AGENTS.md"},
		"docs/rules.md": {"docs/rules.md": "", "AGENTS.md": "-> docs/rules.md", "CLAUDE.md": "-> docs/rules.md"},
	} {
		installed, problems := agenttest.RoundTrip(t, before, All()...)
		agenttest.Must(t, problems)
		if text := installed[holder]; strings.Count(text, "git why note") != 1 || strings.Contains(text, "@AGENTS.md") {
			t.Errorf("%s became %q", holder, text)
		}
	}
}

func TestLongInstructionsGetTheBlockWhereCodexReadsIt(t *testing.T) {
	installed, problems := agenttest.RoundTrip(t, agenttest.Files{"AGENTS.md": strings.Repeat("A rule.\n", 5000)}, All()...)
	agenttest.Must(t, problems)
	if !strings.Contains(installed["AGENTS.md"][:32<<10], "--commit REV") {
		t.Error("the block lies beyond what Codex reads")
	}
}

func TestUnsafeFilesAreLeftAloneAndReported(t *testing.T) {
	for _, c := range []struct {
		before  agenttest.Files
		problem string
	}{
		{agenttest.Files{".claude/settings.json": `{"hooks": [oops`}, `".claude/settings.json" alone: not valid JSON: line 1`},
		{agenttest.Files{".gemini/settings.json": `{"hooks": []}`}, `"hooks" is not an object`},
		{agenttest.Files{".claude/settings.json": `{"permissions": {"allow": "all"}}`}, `"permissions.allow" is not an array`},
		{agenttest.Files{".mcp.json": `[]`}, `its content is not an object`},
		{agenttest.Files{".codex/config.toml": "model = "}, "not valid TOML"},
		{agenttest.Files{".codex/config.toml": "mcp_servers = {}\n"}, "inline table"},
		{agenttest.Files{"AGENTS.md": "<!-- git-why:begin -->\nOurs\n"}, "do not make one pair"},
		{agenttest.Files{"AGENTS.md": "\xff\xfe#\x00"}, "not UTF-8"},
		{agenttest.Files{"AGENTS.md/x": ""}, "not a regular file"},
		{agenttest.Files{"AGENTS.md": "-> ../mine.md", "../mine.md": "Mine\n"}, "out of the work tree"},
		{agenttest.Files{"AGENTS.md": "-> ../missing.md"}, "out of the work tree"},
		{agenttest.Files{".claude": "-> ../elsewhere"}, "out of the work tree"},
		{agenttest.Files{"AGENTS.md": "-> .git/config", ".git/config": ""}, "out of the work tree"},
		{agenttest.Files{"AGENTS.md": "-> AGENTS.md"}, "too many links"},
	} {
		installed, problems := agenttest.RoundTrip(t, c.before, All()...)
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
	root := agenttest.Files{
		".codex/hooks.json": `{"hooks": {"Stop": [{"hooks": [{"command": "git why hook codex"}, {"command": "make"}]}]}}`,
		"AGENTS.md":         "A\n\n<!-- git-why:begin -->\nAn older text\n<!-- git-why:end -->\n\nB\n",
	}.Write(t)
	agenttest.Must(t, agenttest.Apply(t, root, agent.Install, All()...))
	if text := agenttest.Snapshot(t, root)["AGENTS.md"]; strings.Contains(text, "older") || !strings.HasSuffix(text, "-->\n\nB\n") {
		t.Errorf("the block was not upgraded in place: %q", text)
	}
	agenttest.Must(t, agenttest.Apply(t, root, agent.Remove, All()...))
	want := agenttest.Files{".codex/hooks.json": `{"hooks": {"Stop": [{"hooks": [ {"command": "make"}]}]}}`, "AGENTS.md": "A\n\nB\n"}
	if diff := cmp.Diff(want, agenttest.Snapshot(t, root)); diff != "" {
		t.Error(diff)
	}
}

func TestABrokenFileHoldsUpOnlyItsAgent(t *testing.T) {
	root := agenttest.Files{".gemini/settings.json": "{"}.Write(t)
	_ = agenttest.Apply(t, root, agent.Install, All()...) // reports Gemini's file
	for _, a := range All() {
		if want := a.Profile().Name != "gemini"; a.IsSetUp(agent.Tree(root)) != want {
			t.Errorf("%s: want %t", a.Profile().Name, want)
		}
	}
}

// paths lists the files that setting up may change, in its order.
func paths(t agent.Tree) []string {
	all := []string{agent.InstructionFile}
	for _, a := range All() {
		for _, part := range a.Parts(t) {
			all = append(all, part.Path)
		}
	}
	return all
}
