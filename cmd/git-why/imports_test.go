package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/gitwhy/git-why/"

// layers puts every package of the product on a level, by its name or by a
// folder above it. A package may import its own level and those below.
func layers() [][]string {
	return [][]string{
		{"decision"},
		{"internal/text", "internal/sys", "internal/lines/source"},
		{"internal/cache"},
		{"gitx"},
		{"hooks", "notes", "trailer"},
		{"internal/git"},
		{"internal/lines"},
		{"internal/record"},
		{"internal/agent"},
		{"internal/app"},
		{"why"},
		{"internal/ui"},
		{"cmd/git-why"},
	}
}

// forFrontEnds lists what a front end may import of ours: the SDK, its data,
// and helpers that parse or draw.
func forFrontEnds() []string {
	return []string{
		"why", "decision", "gitx", "internal/text", "internal/sys", "internal/ui/draft",
		"internal/git/editor", "internal/agent", "internal/record/markdown", "internal/lines/source",
	}
}

func within(name string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") })
}

// headless lists all that the SDK may depend on beyond the standard library.
func headless() []string {
	return []string{
		module, "github.com/go-git/", "github.com/gofrs/flock", "github.com/jbenet/go-context", "github.com/kljensen/snowball",
		"github.com/sergi/go-diff", "github.com/tailscale/hujson", "github.com/yuin/goldmark", "golang.org/x/net/context",
		"golang.org/x/sys", "golang.org/x/text", "gopkg.in/warnings.v0", "github.com/pelletier/go-toml", "mvdan.cc/sh", "go.yaml.in/yaml",
	}
}

type pkg struct {
	name          string
	imports, deps []string
}

func product(t *testing.T) (all []pkg) {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", `{{.ImportPath}};{{join .Imports " "}};{{join .Deps " "}}`, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		fields := strings.Split(line, ";")
		if name, ours := strings.CutPrefix(fields[0], module); ours {
			all = append(all, pkg{name, strings.Fields(fields[1]), strings.Fields(fields[2])})
		}
	}
	if !slices.ContainsFunc(all, func(p pkg) bool { return p.name == "why" }) {
		t.Fatalf("go list did not name the SDK:\n%s", out)
	}
	return all
}

func level(name string) int {
	return slices.IndexFunc(layers(), func(names []string) bool { return within(name, names) })
}

func TestImportRules(t *testing.T) {
	for _, p := range product(t) {
		if level(p.name) < 0 {
			t.Errorf("%s is in no layer", p.name)
		}
		for _, imported := range p.imports {
			if rule := broken(p.name, imported); rule != "" {
				t.Errorf("%s imports %s, but %s", p.name, imported, rule)
			}
		}
		for _, dep := range p.deps {
			first, _, _ := strings.Cut(dep, "/")
			allowed := slices.ContainsFunc(headless(), func(prefix string) bool { return strings.HasPrefix(dep, prefix) })
			if p.name == "why" && (strings.Contains(first, ".") && !allowed || dep == module+"internal/text/term") {
				t.Errorf("the SDK depends on %s, which is not known to be headless", dep)
			}
		}
	}
}

// broken returns the rule that an import breaks, if any.
func broken(importer, imported string) string {
	name, ours := strings.CutPrefix(imported, module)
	switch {
	case strings.HasPrefix(imported, "github.com/go-git/") && importer != "gitx":
		return "go-git belongs behind gitx"
	case imported == "os/exec" && importer != "gitx" && importer != "internal/sys/proc":
		return "only gitx and internal/sys/proc start programs"
	case !ours:
		return ""
	case level(name) > level(importer):
		return "imports point down"
	case strings.HasPrefix(importer, "internal/ui/") && !within(name, forFrontEnds()):
		return "a front end only calls the SDK"
	}
	return ""
}
