package why

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
)

// scope is what the user said a decision is about.
type scope struct {
	targets []target
	globs   []string
}

func (sc scope) empty() bool { return len(sc.targets)+len(sc.globs) == 0 }

func (sc scope) covers(c history.Change) bool {
	return c.Path != anchor.Export && (slices.ContainsFunc(sc.globs, func(glob string) bool { return gitx.MatchGlob(glob, c.Path) }) ||
		slices.ContainsFunc(sc.targets, func(t target) bool {
			f := decision.File{Path: t.path}
			return f.Covers(c.Path) || f.Covers(c.OldPath)
		}))
}

// scope reads the files of a note, as they are in commit or else in the work tree.
func (s *session) scope(typed []string, commit string) (sc scope, err error) {
	for _, name := range typed {
		t, err := s.target(name, commit)
		switch {
		case err != nil:
			return sc, err
		case strings.TrimSpace(name) == "":
			return sc, fmt.Errorf("a file's name is empty: give a path, or %q for the whole project", ".")
		case t.path == anchor.Export && s.exportIsOurs():
			return sc, fmt.Errorf("%q is the export, and cannot be the subject of a decision: name the code instead", t.path)
		case t.path == ".git" || strings.HasPrefix(t.path, ".git/"):
			return sc, fmt.Errorf("%q is outside the work tree", name)
		case t.selector != "" && (!t.exists || t.isFolder):
			return sc, fmt.Errorf("no file %q to find %q in: check the path%s", t.path, t.selector, s.hint(t.path))
		case !t.exists && isGlob(name):
			sc.globs = addOnce(sc.globs, t.path)
		default:
			sc.targets = append(sc.targets, t)
		}
	}
	return sc, nil
}

const maxFiles = 1000

func tooManyFiles(n int) error {
	return fmt.Errorf("the decision would be about %d files, and the limit is 1,000: name their folders with --file", n)
}

func blankLines(t target) error {
	return fmt.Errorf("there is only white space at %q: name lines that hold something", t.path+":"+t.selector)
}

// guess takes a decision that names no file to be about the changed ones, or
// else about the whole project. That is only a guess unless there is just one.
func guess(changes []history.Change) (targets []target, guessed bool) {
	for _, c := range changes {
		if !isBookkeeping(c.Path) {
			targets = append(targets, target{path: c.Path, exists: true})
		}
	}
	if len(targets) == 0 {
		return []target{{path: ".", exists: true, isFolder: true}}, true
	}
	return targets, len(targets) > 1
}

// isBookkeeping reports whether path is one of the files that git-why writes.
func isBookkeeping(path string) bool {
	top, _, _ := strings.Cut(path, "/")
	return slices.Contains([]string{
		anchor.Export, ".gitattributes", ".why", "AGENTS.md", "CLAUDE.md", "GEMINI.md", ".claude", ".codex", ".gemini", ".mcp.json",
	}, top)
}
