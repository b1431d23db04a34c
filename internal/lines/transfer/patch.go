package transfer

import (
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// patchTo returns the patch from the files of the source to those that c leaves.
// The other files that c touches take part, as the lines may have gone there.
func (s Source) patchTo(c *anchor.Change) (*compare.Patch, error) {
	own, err := s.ownChanges(c)
	if err != nil {
		return nil, err
	}
	changes := map[string]history.Change{}
	if slices.ContainsFunc(own, func(file history.Change) bool { return file.New == "" && !c.Touches(file.Path) }) {
		// It is gone already, and may have been renamed before c.
		if changes, err = changesBetween(c.Reader, s.Commit, c.Parent); err != nil {
			return nil, err
		}
	}
	for _, file := range c.Changes {
		if earlier, changed := changes[file.Path]; changed {
			file.Old = earlier.Old
		}
		changes[file.Path] = file
	}
	delete(changes, exportfile.Path)
	for _, file := range own {
		changes[file.Path] = file
	}
	return c.Reader.Files.Patch(lists.Map(slices.Sorted(maps.Keys(changes)), func(path string) history.Change { return changes[path] })), nil
}

func (s Source) ownChanges(c *anchor.Change) ([]history.Change, error) {
	var changes []history.Change
	for file := range s.byFile() {
		if strings.HasPrefix(file.ID, snapshotID) {
			c.Reader.Files.Give(file)
		}
		result, err := c.Result(file.Path)
		if err != nil {
			return nil, err
		}
		changes = append(changes, history.Change{Path: file.Path, OldPath: file.Path, Old: file.ID, New: result.ID})
	}
	return changes, nil
}

// changesBetween finds none unless both commits exist.
func changesBetween(reader *anchor.Reader, from, to string) (map[string]history.Change, error) {
	changes := map[string]history.Change{}
	if from == "" || to == "" {
		return changes, nil
	}
	commits, err := reader.AllStored([]string{from, to})
	if err != nil || commits[0].ID == "" || commits[1].ID == "" {
		return changes, err
	}
	diffs, err := reader.Diff(history.Pair{Old: commits[0].Tree, New: commits[1].Tree})
	if err != nil {
		return nil, err
	}
	for _, file := range diffs[0] {
		changes[file.Path] = file
	}
	return changes, nil
}
