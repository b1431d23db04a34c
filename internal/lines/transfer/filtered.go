package transfer

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// CommitMap returns what the last run of git filter-repo made of each commit.
func CommitMap(commonDir string) (map[string]string, error) {
	data, err := disk.ReadFile(filepath.Join(commonDir, "filter-repo", "commit-map"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	commits := map[string]string{}
	for line := range strings.Lines(string(data)) {
		if ids := strings.Fields(line); len(ids) == 2 && len(ids[0]) >= 40 && ids[0] != ids[1] && strings.Trim(ids[1], "0") != "" {
			commits[ids[0]] = ids[1]
		}
	}
	return commits, err
}

// Filtered gives the files of a the names that they have after a filter which
// moved the project into a folder or out of one, and which made c of their commit.
func Filtered(c *anchor.Change, a decision.Anchors) (decision.Anchors, error) {
	a.Files = slices.Clone(a.Files)
	for i, f := range a.Files {
		for _, path := range refolded(f.Path, c.Paths()) {
			file, err := c.Result(path)
			if err != nil {
				return a, err
			}
			if file.ID != "" || slices.ContainsFunc(c.Paths(), decision.File{Path: path}.Covers) {
				a.Files[i].Path = path
				break
			}
		}
	}
	return a, nil
}

// refolded lists name itself, name under each folder above the changed files,
// and name less each of its own folders.
func refolded(name string, changed []string) []string {
	names := []string{name}
	if len(changed) > 0 {
		for folder := path.Dir(changed[0]); folder != "."; folder = path.Dir(folder) {
			names = append(names, path.Join(folder, name))
		}
	}
	for strings.Contains(name, "/") {
		_, name, _ = strings.Cut(name, "/")
		names = append(names, name)
	}
	return names
}
