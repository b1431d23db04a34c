package trace

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/gitwhy/git-why/internal/lines/source"
)

// A file is one version of a path.
type file struct {
	path, id string
	size     int64
	lines    []string
	// opaque is set if it is binary, too large or not to be had, and so has no lines.
	opaque bool
}

func newFile(path, id string, data []byte) *file {
	f := &file{path: path, id: id, size: int64(len(data)), opaque: data == nil || len(data) > source.MaxSize || !source.IsText(data)}
	if !f.opaque {
		f.lines = source.Split(data)
	}
	return f
}

// readFile returns path as it is in commit, or nil if there is no such file.
func (t *Tracer) readFile(commit, path string) (*file, error) {
	if commit == "" {
		return nil, nil
	}
	return t.readBlob(commit+":"+path, path)
}

func (t *Tracer) readBlob(name, path string) (*file, error) {
	object, err := t.objects.Read(name, source.MaxSize)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && object.Type != "blob":
		return nil, nil
	case t.isOffline(err):
		return newFile(path, "", nil), nil
	case err != nil:
		return nil, err
	}
	return newFile(path, object.ID, object.Data), nil
}

func (f *file) check(lines []int) error {
	for _, line := range lines {
		if line < 1 || line > len(f.lines) && !f.opaque {
			return fmt.Errorf("no line %d in %q, which has %d", line, f.path, len(f.lines))
		}
	}
	return nil
}
