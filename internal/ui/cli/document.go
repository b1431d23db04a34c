package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/decision"
)

// document is a format of export that is drawn from all the decisions.
type document struct {
	draw func([]decision.Decision) ([]byte, error)
	// wrote reports whether a file's content is an earlier export.
	wrote func(content []byte) bool
	// skipsStale is set if draw does not say which decisions are stale.
	skipsStale bool
}

func jsonDocument() document {
	return document{
		draw: func(all []decision.Decision) ([]byte, error) { return encodeJSON(decisionList{all}) },
		wrote: func(content []byte) bool {
			var list decisionList
			incomplete := func(d decision.Decision) bool { return d.Status == "" || d.SupersededBy == nil || d.Commits == nil }
			return decodeStrictly(content, &list) == nil && list.Decisions != nil && !slices.ContainsFunc(list.Decisions, incomplete)
		},
	}
}

// save writes data to path, unless dryRun, and reports whether the file held
// anything else. It refuses a file with content of somebody else's.
func (d document) save(path string, data []byte, dryRun bool) (changed bool, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return false, fmt.Errorf("%q is not a file; name one with --output, or - for standard output", path)
	}
	old, err := os.ReadFile(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return false, err
	case bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), data):
		return false, nil
	case len(old) > 0 && !d.wrote(old):
		return false, fmt.Errorf("%q was not written by git-why, so it is left alone; choose another file with --output", path)
	case dryRun:
		return true, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return false, err
	}
	return true, os.WriteFile(path, data, 0o666)
}
