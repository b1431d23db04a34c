package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/text/cquote"
)

// Changed-path filters let git skip most commits when it follows a path. They
// are part of a commit-graph, which we keep in an object folder of our own that
// has the repository's as its alternate. Beside the graph stands a seal with
// its checksum, which git would not verify, and the commit that it was built for.

const (
	// worthFiltering is how many commits without filters make a build worth while.
	worthFiltering = 1000
	// buildPause is how long a build that is running, or has failed, holds off the next.
	buildPause = time.Hour
)

func (t *Tracer) filtersPath(name string) string {
	return filepath.Join(t.options.CacheDir, "objects", "info", name)
}

// canFilter reports whether git would read a commit-graph, and would not fetch
// objects into our folder.
func (t *Tracer) canFilter() bool {
	return t.options.CacheDir != "" && len(t.shallow()) == 0 && !history.IsPartial(t.options.Config) && t.options.Config.Bool("core.commitgraph", true)
}

// findFilters returns the variables that make git use our filters, if they are sound.
func (t *Tracer) findFilters() []string {
	if !t.canFilter() {
		return nil
	}
	if sum, err := t.graphSum(); err != nil || sum != t.readSeal().sum {
		return nil
	}
	return t.objectsEnv()
}

// objectsEnv puts our object folder first, since git reads only the first graph that it finds.
func (t *Tracer) objectsEnv() []string {
	alternates := cquote.Quote(cmp.Or(os.Getenv("GIT_OBJECT_DIRECTORY"), filepath.Join(t.repo.CommonDir, "objects")))
	if more := os.Getenv("GIT_ALTERNATE_OBJECT_DIRECTORIES"); more != "" {
		alternates += string(os.PathListSeparator) + more
	}
	return []string{"GIT_OBJECT_DIRECTORY=" + filepath.Join(t.options.CacheDir, "objects"), "GIT_ALTERNATE_OBJECT_DIRECTORIES=" + alternates}
}

type seal struct{ sum, tip string }

func (s *seal) describe(c *cache.Codec) { c.Text(&s.sum, &s.tip) }

// readSeal returns an empty seal if there is none that is whole.
func (t *Tracer) readSeal() (s seal) {
	cache.File(t.filtersPath("seal")).Get("", s.describe)
	return s
}

func (t *Tracer) graphSum() (string, error) {
	f, err := disk.Open(t.filtersPath("commit-graph"))
	if err != nil {
		return "", err
	}
	defer f.Close()
	sum := crc32.NewIEEE()
	size, err := io.Copy(sum, f)
	return fmt.Sprintf("%d-%x", size, sum.Sum32()), err
}

// WantsFilters reports whether [Tracer.BuildFilters] would speed up tracing by
// much. It costs nothing unless a question has gone to history, and is otherwise false.
// So it is when a tracer is asked again.
func (t *Tracer) WantsFilters(ctx context.Context) bool {
	if !t.walked.Load() || t.weighed.Swap(true) || !t.canFilter() || t.buildIsRecent() {
		return false
	}
	filtered := ""
	if t.filtersEnv() != nil {
		filtered = t.readSeal().tip
	}
	unfiltered, err := t.follower().CountSince(ctx, filtered, worthFiltering)
	return err == nil && unfiltered == worthFiltering
}

func (t *Tracer) buildIsRecent() bool {
	info, err := os.Stat(t.filtersPath("building"))
	return err == nil && time.Since(info.ModTime()).Abs() < buildPause
}

// BuildFilters brings the changed-path filters in the cache up to date, unless
// another process is at it. The first build of a long history takes a while.
func (t *Tracer) BuildFilters(ctx context.Context) error {
	if !t.canFilter() || t.buildIsRecent() {
		return nil
	}
	if err := t.claimBuild(); errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	tip, err := t.files.Git.Resolve(ctx, "HEAD")
	if err != nil {
		return err
	}
	if t.findFilters() == nil {
		_ = os.RemoveAll(t.filtersPath("commit-graph")) // or git would copy the damage
	}
	writer := history.Follower{Git: t.repo, Env: t.objectsEnv()}
	if err := writer.WriteFilters(ctx, tip); err != nil {
		_ = disk.Remove(t.filtersPath("seal")) // start afresh: it may name commits that are pruned
		return err
	}
	sum, err := t.graphSum()
	if err != nil {
		return ignoreMissing(err) // git writes no graph for a history with grafts
	}
	sealed := seal{sum, tip}
	if err := cache.File(t.filtersPath("seal")).Put("", sealed.describe); err != nil {
		return err
	}
	return disk.Remove(t.filtersPath("building"))
}

// claimBuild leaves the mark that holds off other builds, in place of one that has expired.
func (t *Tracer) claimBuild() error {
	if err := os.MkdirAll(t.filtersPath(""), 0o777); err != nil {
		return err
	}
	if !t.buildIsRecent() {
		_ = os.RemoveAll(t.filtersPath("building"))
	}
	if err := os.Mkdir(t.filtersPath("building"), 0o777); err != nil {
		return err
	}
	return os.RemoveAll(t.filtersPath("commit-graph.lock")) // left by a build that was killed
}
