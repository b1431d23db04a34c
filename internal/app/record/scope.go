package record

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/agent/registry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// scope is what the user said a decision is about.
type scope struct {
	targets []session.Target
	globs   []string
}

func (sc scope) empty() bool { return len(sc.targets)+len(sc.globs) == 0 }

func (sc scope) covers(c history.Change) bool {
	matches := func(glob string) bool { return gitx.MatchGlob(glob, c.Path) }
	includes := func(t session.Target) bool {
		f := decision.File{Path: t.Path}
		return f.Covers(c.Path) || f.Covers(c.OldPath)
	}
	return slices.ContainsFunc(sc.globs, matches) || slices.ContainsFunc(sc.targets, includes)
}

// means is [scope.covers], but takes a scope that names nothing for all of the user's work.
func (sc scope) means(c history.Change) bool {
	return sc.covers(c) || sc.empty() && !IsBookkeeping(c.Path)
}

// without leaves out the files at paths that are named as a whole.
func (sc scope) without(paths []string) scope {
	sc.targets = lists.Filter(sc.targets, func(t session.Target) bool { return t.Selector != "" || !slices.Contains(paths, t.Path) })
	return sc
}

// readScope reads the files of a note, as they are in commit or else in the work tree.
func readScope(s *session.Session, typed []string, commit string) (sc scope, err error) {
	for _, name := range typed {
		t, err := s.Target(name, commit)
		if err != nil {
			return sc, err
		}
		if t.Selector != "" { // the lines of a symlink are its target's
			if t.Path, err = s.LinkTarget(t.Path, commit); err != nil {
				return sc, err
			}
		}
		isExport, err := s.IsExport(t.Path, commit)
		switch {
		case err != nil:
			return sc, err
		case strings.TrimSpace(name) == "":
			return sc, fmt.Errorf("a file's name is empty: give a path, or %q for the whole project", ".")
		case isExport:
			return sc, fmt.Errorf("%q is the export, and cannot be the subject of a decision: name the code instead", t.Path)
		case t.Path == ".git" || strings.HasPrefix(t.Path, ".git/"):
			return sc, fmt.Errorf("%q is outside the work tree", name)
		case t.Selector != "" && (!t.Exists || t.IsFolder):
			return sc, fmt.Errorf("%w %q to find %q in: check the path%s", session.ErrNoFile, t.Path, t.Selector, s.Hint(t.Path))
		case !t.Exists && session.IsGlob(name):
			sc.globs = lists.AddOnce(sc.globs, t.Path)
		default:
			sc.targets = append(sc.targets, t)
		}
	}
	return sc, nil
}

// MaxFiles is the most files that one decision can name.
const MaxFiles = 1000

// ErrTooManyFiles means that a decision would name more than [MaxFiles] files.
var ErrTooManyFiles = errors.New("too many files")

func tooManyFiles(n int) error {
	return fmt.Errorf("%w: the decision would be about %d files, and the limit is 1,000: name their folders", ErrTooManyFiles, n)
}

func blankLines(t session.Target) error {
	return fmt.Errorf("there is only white space at %q: name lines that hold something", t)
}

// guess takes a decision that names no file to be about the changed ones, or
// else about the whole project. That is only a guess unless there is just one.
func guess(changes []history.Change) (targets []session.Target, guessed bool) {
	for _, c := range changes {
		if !IsBookkeeping(c.Path) {
			targets = append(targets, session.Target{Path: c.Path, Exists: true})
		}
	}
	if len(targets) == 0 {
		return wholeProject(), true
	}
	return targets, len(targets) > 1
}

// IsBookkeeping reports whether path is one of the files that setting up writes.
func IsBookkeeping(path string) bool {
	own := append(registry.Paths(), ".gitattributes", ".why")
	return slices.ContainsFunc(own, func(name string) bool { return decision.File{Path: name}.Covers(path) })
}

func wholeProject() []session.Target {
	return []session.Target{{Path: ".", Exists: true, IsFolder: true}}
}

func (sc scope) names(path string) bool { return sc.covers(history.Change{Path: path, OldPath: path}) }

// ChangedFiles returns the files that a decision is about if it names none, from the current folder.
func ChangedFiles(ctx context.Context, r *session.Repo) ([]string, error) {
	return session.With(ctx, r, func(s *session.Session) ([]string, error) {
		dirty, err := s.Dirty(ctx, true)
		return lists.Map(lists.Filter(dirty, scope{}.means), func(c history.Change) string { return s.FromHere(c.Path) }), err
	})
}
