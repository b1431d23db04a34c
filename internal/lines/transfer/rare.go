package transfer

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// demoteCommon asks git only if a file is new or elsewhere, or the evidence is thin.
func demoteCommon(ctx context.Context, c *anchor.Change, all []sighting) error {
	const thin = 2
	var lines []Line
	doubtful := false
	for _, s := range all {
		if !s.removal {
			lines = append(lines, s.rare...)
			doubtful = doubtful || s.doubtful && len(s.rare) > 0
		}
	}
	if !doubtful && len(lines) > thin {
		return nil
	}
	rare, err := Rare(ctx, c, lines)
	for i, s := range all {
		if !s.removal {
			all[i].rare = slices.DeleteFunc(s.rare, func(line Line) bool { return !slices.Contains(rare, line) })
			all[i].common += len(s.rare) - len(all[i].rare)
		}
	}
	return err
}

// Rare returns those of lines that stood in no other file before c. A partial
// clone would have to fetch every file to tell, so there they all count.
func Rare(ctx context.Context, c *anchor.Change, lines []Line) ([]Line, error) {
	const enoughPlaces = 4
	if len(lines) == 0 || c.Parent == "" || c.Reader.Partial {
		return lines, nil
	}
	trimmed := func(line Line) string { return strings.TrimSpace(line.Text()) }
	places, err := c.Reader.Grep(ctx, c.Parent, lists.Map(lines, trimmed), enoughPlaces)
	return slices.DeleteFunc(slices.Clone(lines), func(line Line) bool {
		return slices.ContainsFunc(places[trimmed(line)], func(at history.Line) bool {
			other, changed := c.Change(at.Path)
			isDeleted := changed && other.New == ""
			return at.Path != line.File.Path && at.Path != exportfile.Path && !isDeleted
		})
	}), err
}
