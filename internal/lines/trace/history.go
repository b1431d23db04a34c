package trace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// history returns a git command that walks history, with our filters if there
// are any, and that prints each commit as soon as it has it.
func (t *Tracer) history(args ...string) gitx.Command {
	t.walked.Store(true)
	return gitx.Command{Args: args, Env: append([]string{"GIT_FLUSH=1"}, t.filtersEnv()...)}
}

// lastChange returns the commit that gave f, a file of commit, its content.
// Trails are cached under it, and so outlive commits that leave the file alone.
func (t *Tracer) lastChange(ctx context.Context, commit string, f *file) (string, error) {
	last := t.cache().lastChange(place{commit, f.path})
	if last != "" {
		return last, nil
	}
	if last = t.lastChangeNearby(commit, f); last == "" {
		var err error
		if last, err = t.askLastChange(ctx, place{commit, f.path}); err != nil {
			return "", err
		}
	}
	t.cache().setLastChange(place{commit, f.path}, last)
	return last, nil
}

// lastChangeNearby returns the cached answer for a close ancestor with the same file, or "".
func (t *Tracer) lastChangeNearby(id string, f *file) string {
	const nearby = 12
	for range nearby {
		c, err := t.readCommit(id)
		if err != nil || len(c.parents) == 0 {
			break
		}
		id = c.parents[0]
		if blob, err := t.objects.Read(id+":"+f.path, 0); err != nil || blob.ID != f.id {
			break
		}
		if last := t.cache().lastChange(place{id, f.path}); last != "" {
			return last
		}
	}
	return ""
}

func (t *Tracer) askLastChange(ctx context.Context, at place) (string, error) {
	out, err := t.repo.Do(ctx, t.history("rev-list", "-1", "--remove-empty", at.commit, "--", at.path))
	if err == nil && len(out) == 0 {
		err = fmt.Errorf("no commit up to %.7s changed %q", at.commit, at.path)
	}
	return strings.TrimSpace(string(out)), err
}

// A commit is what tracing needs of a commit object.
type commit struct {
	id, tree, message string
	parents           []string
}

func (t *Tracer) readCommit(name string) (commit, error) {
	object, err := t.objects.Read(name, source.MaxSize)
	if err != nil {
		return commit{}, err
	}
	if object.Type != "commit" {
		return commit{}, fmt.Errorf("commit %q: %w", name, fs.ErrNotExist)
	}
	header, message, _ := strings.Cut(string(object.Data), "\n\n")
	c := commit{id: object.ID, message: message}
	for line := range strings.SplitSeq(header, "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree":
			c.tree = value
		case "parent":
			c.parents = append(c.parents, value)
		}
	}
	return c, nil
}

// readShallow returns the commits at which a shallow clone is cut off.
func (t *Tracer) readShallow() []string {
	data, _ := os.ReadFile(filepath.Join(t.repo.CommonDir, "shallow")) // absent in a full clone
	return strings.Fields(string(data))
}

// isOffline reports whether err is git's failure to fetch what a partial clone lacks.
func (t *Tracer) isOffline(err error) bool {
	return gitx.ExitCode(err) > 0 && history.IsPartial(t.options.Config)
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
