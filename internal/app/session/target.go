package session

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/symbol"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// Target is a path, and the lines or the symbol that followed it.
type Target struct {
	Path, Selector string
	// Exists is false if there is no such path. It then runs up to the first colon.
	Exists, IsFolder bool
}

// String returns the target as it can be typed at the root.
func (t Target) String() string { return strings.TrimSuffix(t.Path+":"+t.Selector, ":") }

// Target reads PATH[:SELECTOR]. The longest path that exists wins, so a name
// that holds a colon is never taken for a range. With a commit, the path must
// exist there, and otherwise in the work tree or in HEAD.
func (s *Session) Target(typed, commit string) (Target, error) {
	for end := len(typed); ; {
		t := Target{Selector: strings.TrimPrefix(typed[end:], ":")}
		var err error
		if t.Path, err = s.pathIn(typed[:end], commit); err != nil {
			return t, err
		}
		if t.Exists, t.IsFolder, err = s.Stat(t.Path, commit); t.Exists || err != nil {
			return t, err
		}
		next := strings.LastIndexByte(typed[:end], ':')
		if next <= len(driveOf(typed)) {
			return t, nil
		}
		end = next
	}
}

// driveOf finds none in "a:9", which is a line of the file a.
func driveOf(typed string) string {
	if !filepath.IsAbs(typed) {
		return ""
	}
	return filepath.VolumeName(typed)
}

// pathIn is [Session.Path] for a commit, whose own symlinks count in place of
// those of the work tree.
func (s *Session) pathIn(typed, commit string) (string, error) {
	name := s.DisplayPath(s.Absolute(typed))
	if commit == "" || typed == "" || filepath.IsAbs(name) {
		return s.Path(typed)
	}
	folder := "."
	for part := range strings.SplitSeq(path.Dir(name), "/") {
		var err error
		if folder, err = s.linkTargetIn(path.Join(folder, part), commit); err != nil {
			return "", err
		}
	}
	name = path.Join(folder, path.Base(name))
	kind, err := s.Reader.Kind(commit, name)
	if kind != "" || err != nil || !s.Config.Bool("core.ignorecase", false) {
		return name, err
	}
	return s.onDisk(name), nil
}

// Stat looks for a path in commit or, if that is empty, in the work tree and in HEAD.
func (s *Session) Stat(name, commit string) (exists, isFolder bool, err error) {
	if commit == "" {
		if info, err := os.Lstat(s.InTree(name)); err == nil {
			return true, info.IsDir(), nil
		}
		// A name that ends in a line number is not worth a process.
		if _, selector, _ := strings.Cut(path.Base(name), ":"); isRange(selector) {
			return false, false, nil
		}
		commit = s.Refs.Head
	}
	kind, err := s.Reader.Kind(commit, name)
	return kind != "", kind == "tree", err
}

// IsGlob reports whether a path has wildcards.
func IsGlob(typed string) bool { return strings.ContainsAny(typed, "*?[") }

func isRange(selector string) bool {
	return selector != "" && strings.Trim(selector, "0123456789-,:") == ""
}

// Lines returns the first and the last line of text that the target selects.
func (t Target) Lines(text []string) (from, to int, err error) {
	if !isRange(t.Selector) {
		return symbol.Find(text, t.Path, t.Selector)
	}
	span, _, _ := strings.Cut(t.Selector, ":") // compilers add a column
	first, last, isSpan := strings.Cut(strings.Replace(span, ",", "-", 1), "-")
	if !isSpan {
		last = first
	}
	from, err1 := strconv.Atoi(first)
	to, err2 := strconv.Atoi(last)
	switch {
	case err1 != nil || err2 != nil || from < 1 || to < from:
		return 0, 0, fmt.Errorf("cannot read %q as lines of %q: write LINE or FIRST-LAST, counted from 1", t.Selector, t.Path)
	case to > len(text):
		return 0, 0, fmt.Errorf("no line %d in %q, which has %s", to, t.Path, phrase.Count(len(text), "line"))
	}
	return from, to, nil
}
