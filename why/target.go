package why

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

// target is a path, and the lines or the symbol that followed it.
type target struct {
	path, selector string
	// exists is false if there is no such path. It then runs up to the first colon.
	exists, isFolder bool
}

// target reads PATH[:SELECTOR]. The longest path that exists wins, so a name
// that holds a colon is never taken for a range. With a commit, the path must
// exist there, and otherwise in the work tree or in HEAD.
func (s *session) target(typed, commit string) (target, error) {
	for end := len(typed); ; {
		t := target{selector: strings.TrimPrefix(typed[end:], ":")}
		var err error
		if t.path, err = s.path(typed[:end]); err != nil {
			return t, err
		}
		if t.exists, t.isFolder, err = s.stat(t.path, commit); t.exists || err != nil {
			return t, err
		}
		next := strings.LastIndexByte(typed[:end], ':')
		if next <= len(filepath.VolumeName(typed)) {
			return t, nil
		}
		end = next
	}
}

func (s *session) stat(name, commit string) (exists, isFolder bool, err error) {
	if commit == "" {
		if info, err := os.Lstat(s.inTree(name)); err == nil {
			return true, info.IsDir(), nil
		}
		// A name that ends in a line number is not worth a process.
		if _, selector, _ := strings.Cut(path.Base(name), ":"); isRange(selector) {
			return false, false, nil
		}
		commit = s.refs.Head
	}
	kind, err := s.reader.Kind(commit, name)
	return kind != "", kind == "tree", err
}

func isGlob(typed string) bool { return strings.ContainsAny(typed, "*?[") }

func isRange(selector string) bool {
	return selector != "" && strings.Trim(selector, "0123456789-,:") == ""
}

// lines returns the first and the last line of text that the target selects.
func (t target) lines(text []string) (from, to int, err error) {
	if !isRange(t.selector) {
		return symbol.Find(text, t.path, t.selector)
	}
	span, _, _ := strings.Cut(t.selector, ":") // compilers add a column
	first, last, isSpan := strings.Cut(strings.Replace(span, ",", "-", 1), "-")
	if !isSpan {
		last = first
	}
	from, err1 := strconv.Atoi(first)
	to, err2 := strconv.Atoi(last)
	switch {
	case err1 != nil || err2 != nil || from < 1 || to < from:
		return 0, 0, fmt.Errorf("cannot read %q as lines of %q: write LINE or FIRST-LAST, counted from 1", t.selector, t.path)
	case to > len(text):
		return 0, 0, fmt.Errorf("no line %d in %q, which has %s", to, t.path, phrase.Count(len(text), "line"))
	}
	return from, to, nil
}

func numbers(from, to int) []int {
	all := make([]int, 0, max(0, to-from+1))
	for n := from; n <= to; n++ {
		all = append(all, n)
	}
	return all
}
