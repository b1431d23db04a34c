package trace

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// Options configure a [Tracer].
type Options struct {
	// CacheDir keeps trails and changed-path filters, or is "" for no cache.
	// It may be unwritable or damaged.
	CacheDir string
	Config   gitx.Config
	// Replacements maps the names of the refs under refs/replace/ to their objects.
	Replacements map[string]string
	// Progress, if set, hears how many revisions a trace has read, and -1 at its end.
	Progress func(task string, done int)
}

// Tracer follows lines through the history of one repository. It reads the shallow
// boundary and the revisions to ignore once, so make a new one for each command.
type Tracer struct {
	repo    *gitx.Repo
	files   *compare.Reader
	options Options

	shallow    func() []string
	ignored    func() []string
	filtersEnv func() []string
	cache      func() trailCache

	// walked records that a question went to history.
	walked atomic.Bool
	// weighed records that the worth of filters has been looked into.
	weighed atomic.Bool
}

// New returns a tracer that reads through files. It does no work.
func New(files *compare.Reader, options Options) *Tracer {
	t := &Tracer{repo: files.Git.Git, files: files, options: options}
	t.shallow = sync.OnceValue(t.readShallow)
	t.ignored = sync.OnceValue(t.readIgnored)
	t.filtersEnv = sync.OnceValue(t.findFilters)
	t.cache = sync.OnceValue(t.openCache)
	return t
}

// Trace returns a trail for each of the requested lines. If Content is nil and
// Commit has no such file, the error is [fs.ErrNotExist].
func (t *Tracer) Trace(ctx context.Context, r Request) ([]Trail, error) {
	if len(r.Lines) == 0 {
		return nil, nil
	}
	if r.Content != nil {
		return t.traceUncommitted(ctx, r)
	}
	f, err := t.files.At(r.Commit, r.Path)
	if err != nil {
		return nil, err
	}
	if f.ID == "" && !f.Opaque {
		return nil, fmt.Errorf("no file %q in commit %.7s: %w", r.Path, r.Commit, fs.ErrNotExist)
	}
	if err := checkLines(f, r.Lines); err != nil {
		return nil, err
	}
	spans := make([]span, len(r.Lines))
	for i, line := range r.Lines {
		spans[i] = span{line, line}
	}
	steps, blamed, err := t.traceCommitted(ctx, r, f, spans, r.Lines)
	if err != nil {
		return nil, err
	}
	trails := make([]Trail, len(spans))
	for i, s := range spans {
		trails[i] = Trail{Blamed: blamed[s.First], Steps: steps[s]}
	}
	return trails, nil
}

// traceCommitted returns the steps of some spans of f, which is a file of
// r.Commit, and the blamed commits of some of its lines.
func (t *Tracer) traceCommitted(ctx context.Context, r Request, f *compare.File, spans []span, lines []int) (map[span][]Step, map[int]string, error) {
	if r.BlameOnly && !t.files.Git.Partial { // which may need the steps in place of blame
		spans = nil
	}
	if r.StepsOnly {
		lines = nil
	}
	last, err := t.lastChange(ctx, r.Commit, f.Path, f.ID)
	if err != nil {
		return nil, nil, err
	}
	leaps := len(lines) == 1 && slices.Equal(spans, []span{{lines[0], lines[0]}}) && !r.Thorough && !t.files.Git.Partial && !f.Opaque
	key := fmt.Sprintln(last, f.Path, leaps)
	known := t.cache().recall(key, spans, lines)
	spans = slices.DeleteFunc(slices.Clone(spans), func(s span) bool { return len(known.Steps[s]) > 0 })
	lines = slices.DeleteFunc(slices.Clone(lines), func(line int) bool { return known.Blamed[line] != "" })
	if leaps && len(lines) > 0 {
		if err := t.leap(ctx, last, f, lines[0], known); err != nil {
			return nil, nil, err
		}
		t.cache().remember(key, spans, lines, known)
		return known.Steps, known.Blamed, nil
	}

	var blaming sync.WaitGroup
	var blameErr error
	blaming.Go(func() { blameErr = t.blame(ctx, last, f, lines, known.Blamed) })
	err = t.walk(ctx, place{last, f.Path}, spans, t.files.Git.Partial && !r.Thorough, known.Steps)
	blaming.Wait()
	switch {
	case err != nil:
		return nil, nil, err
	case t.files.Git.IsOffline(blameErr):
		blameBySteps(last, lines, known)
	case blameErr != nil:
		return nil, nil, blameErr
	default:
		t.cache().remember(key, spans, lines, known)
	}
	return known.Steps, known.Blamed, nil
}

func (t *Tracer) progress(done int) {
	if t.options.Progress != nil {
		t.options.Progress("Reading the file's history", done)
	}
}

func checkLines(f *compare.File, lines []int) error {
	for _, line := range lines {
		if line < 1 || line > len(f.Lines) && !f.Opaque {
			return fmt.Errorf("no line %d in %q, which has %d", line, f.Path, len(f.Lines))
		}
	}
	return nil
}
