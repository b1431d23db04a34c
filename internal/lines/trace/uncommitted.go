package trace

import (
	"context"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// traceUncommitted takes the lines of r.Content to r.Commit, as if the work
// tree were its child, and traces them from there.
func (t *Tracer) traceUncommitted(ctx context.Context, r Request) ([]Trail, error) {
	f := compare.NewFile(r.Path, gitx.Object{ID: history.InWorkTree, Size: int64(len(r.Content)), Data: r.Content})
	if err := checkLines(f, r.Lines); err != nil {
		return nil, err
	}
	old, err := t.files.At(r.Commit, r.Path)
	if err != nil {
		return nil, err
	}
	if old.ID != "" && f.Opaque == old.Opaque && slices.Equal(f.Lines, old.Lines) {
		r.Content = nil
		return t.Trace(ctx, r)
	}
	spans := make([]span, len(r.Lines))
	for i, line := range r.Lines {
		spans[i] = span{line, line}
	}
	x := newCrossing(f, spans)
	former, err := t.explainUncommitted(ctx, x, r, old)
	if err != nil {
		return nil, err
	}
	trails := make([]Trail, len(spans))
	isOwn := map[string]bool{} // for each path that lines come from
	for i, origin := range x.origins {
		if origin.change != "" {
			trails[i].Steps = []Step{x.step(i, history.Revision{})}
		}
		if origin.change != Added {
			isOwn[origin.from.path] = false
		}
	}
	isOwn[former] = true
	for _, path := range slices.Sorted(maps.Keys(isOwn)) {
		if err := t.extend(ctx, r, x, path, isOwn[path], trails); err != nil {
			return nil, err
		}
	}
	return trails, nil
}

// explainUncommitted finds the lines of x in r.Commit, where old has their path.
// It returns the name that their file has there.
func (t *Tracer) explainUncommitted(ctx context.Context, x *crossing, r Request, old *compare.File) (string, error) {
	if r.Commit == "" || x.file.Opaque {
		return r.Path, nil
	}
	x.try(&ancestor{compare.Files(old, x.file), r.Commit, false})
	if !x.worse(Edited) {
		return r.Path, nil
	}
	files := compare.NewReader(t.files.Git)
	files.Unsaved = map[string][]byte{r.Path: r.Content}
	p, err := files.Uncommitted(ctx, r.Commit)
	if err != nil {
		return "", err
	}
	own, err := p.Before(r.Path)
	if err != nil {
		return "", err
	}
	return own.Old.Path, x.tryPatch(p, r.Commit)
}

// extend adds the committed steps to the trails that lead to path. If that is
// the file's own earlier version, it also blames the lines that a diff finds there.
func (t *Tracer) extend(ctx context.Context, r Request, x *crossing, path string, own bool, trails []Trail) error {
	old, err := t.files.At(r.Commit, path)
	if err != nil || old.ID == "" {
		return err
	}
	var origins []int
	if own {
		origins = source.CompareKeys(old.Lines, x.file.Lines).Origins()
	}
	var spans []span
	var lines, going []int
	for i, origin := range x.origins {
		if origin.from.path == path && origin.change != Added {
			spans, going = append(spans, origin.at), append(going, i)
		}
		if origins != nil && origins[r.Lines[i]-1] >= 0 {
			lines = append(lines, origins[r.Lines[i]-1]+1)
		}
	}
	if len(spans)+len(lines) == 0 {
		return nil
	}
	steps, blamed, err := t.traceCommitted(ctx, r, old, spans, lines)
	for _, i := range going {
		trails[i].Steps = append(trails[i].Steps, steps[x.origins[i].at]...)
	}
	for i := range trails {
		if origins != nil {
			trails[i].Blamed = blamed[origins[r.Lines[i]-1]+1]
		}
	}
	return err
}
