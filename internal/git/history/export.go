package history

import (
	"cmp"

	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// ChangesExport reports whether a change is to git-why's own decisions.md.
// It needs the change's blob ids.
func (r *Reader) ChangesExport(c Change) (bool, error) {
	id := cmp.Or(c.New, c.Old)
	if c.Path != exportfile.Path || id == "" {
		return exportfile.Is(c.Path, nil), nil
	}
	blob, err := r.Objects.Read(id, source.MaxSize)
	return exportfile.Is(c.Path, blob.Data), err
}
