package pending

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// StagedAsRecorded returns the claimed files that the commit being made changes
// to just what they were when the item was recorded. The item is then sure to
// go with that commit, and no versions had to be compared to know it.
func (it Item) StagedAsRecorded(reader *anchor.Reader, head string) ([]string, error) {
	const mostTried = 100
	var paths []string
	for _, c := range it.Claims[:min(len(it.Claims), mostTried)] {
		same, err := c.stagedAsRecorded(reader, head)
		if err != nil {
			return nil, err
		}
		if same {
			paths = append(paths, c.Path)
		}
	}
	return paths, nil
}

func (c Claim) stagedAsRecorded(reader *anchor.Reader, head string) (bool, error) {
	staged, err := reader.Objects.Read(":0:"+c.Path, source.MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if head != "" {
		committed, err := reader.Objects.ReadAll([]string{head + ":" + c.Path}, 0)
		if err != nil || committed[0].ID == staged.ID {
			return false, err
		}
	}
	text, _ := history.Lines(staged)
	return len(c.Lines) > 0 && len(text) > 0 && slices.Equal(text, c.snapshot().Lines), nil
}
