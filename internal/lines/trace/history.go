package trace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/disk"
)

// follower walks history with our filters, if there are any.
func (t *Tracer) follower() history.Follower {
	t.walked.Store(true)
	return history.Follower{Git: t.repo, Env: t.filtersEnv()}
}

// LastChange returns the commit that gave a file or a folder of commit its content.
// What is cached under it outlives the commits that leave the path alone.
// It is empty if commit has no such path.
func (t *Tracer) LastChange(ctx context.Context, commit, path string) (string, error) {
	if path == "." {
		return commit, nil
	}
	if last := t.cache().lastChange(place{commit, path}); last != "" {
		return last, nil
	}
	object, err := t.files.Git.Objects.Read(commit+":"+path, 0)
	if err != nil {
		return "", ignoreMissing(err)
	}
	return t.lastChange(ctx, commit, path, object.ID)
}

// lastChange is [Tracer.LastChange] for a caller who has the id of the content.
func (t *Tracer) lastChange(ctx context.Context, commit, path, content string) (string, error) {
	last := t.cache().lastChange(place{commit, path})
	if last != "" {
		return last, nil
	}
	if last = t.lastChangeNearby(commit, path, content); last == "" {
		var err error
		if last, err = t.follower().LastChange(ctx, commit, path); err != nil {
			return "", err
		}
	}
	t.cache().setLastChange(place{commit, path}, last)
	return last, nil
}

// lastChangeNearby returns the cached answer for a close ancestor with the same file, or "".
func (t *Tracer) lastChangeNearby(id, path, content string) string {
	const nearby = 12
	for range nearby {
		c, err := t.files.Git.Stored(id)
		if err != nil || len(c.Parents) == 0 {
			break
		}
		id = c.Parents[0]
		if blob, err := t.files.Git.Objects.Read(id+":"+path, 0); err != nil || blob.ID != content {
			break
		}
		if last := t.cache().lastChange(place{id, path}); last != "" {
			return last
		}
	}
	return ""
}

// readShallow returns the commits at which a shallow clone is cut off.
func (t *Tracer) readShallow() []string {
	data, _ := disk.ReadFile(filepath.Join(t.repo.CommonDir, "shallow")) // absent in a full clone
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
	data, _ := disk.ReadFile(name) // nil if it cannot be read
	return data
}
