package trace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// follower walks history with our filters, if there are any.
func (t *Tracer) follower() history.Follower {
	t.walked.Store(true)
	return history.Follower{Git: t.repo, Env: t.filtersEnv()}
}

// lastChange returns the commit that gave f, a file of commit, its content.
// Trails are cached under it, and so outlive commits that leave the file alone.
func (t *Tracer) lastChange(ctx context.Context, commit string, f *compare.File) (string, error) {
	last := t.cache().lastChange(place{commit, f.Path})
	if last != "" {
		return last, nil
	}
	if last = t.lastChangeNearby(commit, f); last == "" {
		var err error
		if last, err = t.follower().LastChange(ctx, commit, f.Path); err != nil {
			return "", err
		}
	}
	t.cache().setLastChange(place{commit, f.Path}, last)
	return last, nil
}

// lastChangeNearby returns the cached answer for a close ancestor with the same file, or "".
func (t *Tracer) lastChangeNearby(id string, f *compare.File) string {
	const nearby = 12
	for range nearby {
		c, err := t.files.Git.Stored(id)
		if err != nil || len(c.Parents) == 0 {
			break
		}
		id = c.Parents[0]
		if blob, err := t.files.Git.Objects.Read(id+":"+f.Path, 0); err != nil || blob.ID != f.ID {
			break
		}
		if last := t.cache().lastChange(place{id, f.Path}); last != "" {
			return last
		}
	}
	return ""
}

// readShallow returns the commits at which a shallow clone is cut off.
func (t *Tracer) readShallow() []string {
	data, _ := os.ReadFile(filepath.Join(t.repo.CommonDir, "shallow")) // absent in a full clone
	return strings.Fields(string(data))
}

// leadingHex returns the hexadecimal digits that text begins with.
func leadingHex(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789abcdef"))]
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// readRegular returns the content of a regular file of bearable size, or nil.
func readRegular(name string) []byte {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > source.MaxSize {
		return nil
	}
	data, _ := os.ReadFile(name) // nil if it cannot be read
	return data
}
