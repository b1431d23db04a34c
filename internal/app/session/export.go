package session

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// ErrForeignFile means that an export would overwrite someone else's file.
var ErrForeignFile = errors.New("not written by git-why")

// IsExport reports whether path is git-why's own decisions.md in commit or, if
// that is empty, in the work tree. A deleted file is judged as HEAD has it.
func (s *Session) IsExport(path, commit string) (bool, error) {
	if path != exportfile.Path {
		return false, nil
	}
	if commit == "" {
		if file, exists := history.ReadFile(s.Git.Root, path); exists {
			return exportfile.Is(path, file.Data), nil
		}
	}
	blob, err := s.Reader.Blob(cmp.Or(commit, s.Refs.Head), path)
	return exportfile.Is(path, blob.Data), err
}

// WithoutExport leaves git-why's own decisions.md out of some changes, which
// are those of commit or, if that is empty, of the work tree.
func (s *Session) WithoutExport(changes []history.Change, commit string) ([]history.Change, error) {
	i := slices.IndexFunc(changes, func(c history.Change) bool { return c.Path == exportfile.Path })
	if i < 0 {
		return changes, nil
	}
	ours, err := s.IsExport(exportfile.Path, commit)
	if err != nil || !ours {
		return changes, err
	}
	return slices.Concat(changes[:i], changes[i+1:]), nil
}

// ReadExport returns nil if there is no such file.
func ReadExport(file string) ([]byte, error) {
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var data []byte
	if err == nil && info.Mode().IsRegular() {
		data, err = disk.ReadFile(file)
	}
	if err == nil && (data == nil || len(data) > 0 && !exportfile.IsOurs(data)) {
		return nil, fmt.Errorf("%q was %w, and stays as it is: move it, or export elsewhere", filepath.Base(file), ErrForeignFile)
	}
	return data, err
}
