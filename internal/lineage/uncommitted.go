package lineage

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/source"
)

// traceUncommitted takes the lines of r.Content to r.Commit, as if the work
// tree were its child, and traces them from there.
func (t *Tracer) traceUncommitted(ctx context.Context, r Request) ([]Trail, error) {
	f := newFile(r.Path, inWorkTree, r.Content)
	if err := f.check(r.Lines); err != nil {
		return nil, err
	}
	old, err := t.readFile(r.Commit, r.Path)
	if err != nil {
		return nil, err
	}
	if old != nil && f.opaque == old.opaque && slices.Equal(f.lines, old.lines) {
		r.Content = nil
		return t.Trace(ctx, r)
	}
	spans := make([]span, len(r.Lines))
	for i, line := range r.Lines {
		spans[i] = span{line, line}
	}
	x := newCrossing(f, spans)
	ownPath, err := t.explainUncommitted(ctx, x, r.Commit, old)
	if err != nil {
		return nil, err
	}
	trails := make([]Trail, len(spans))
	paths := map[string]bool{ownPath: true}
	for i, fate := range x.fates {
		if paths[fate.from.path] = true; fate.change != "" {
			trails[i].Steps = []Step{x.step(i, revision{})}
		}
	}
	delete(paths, "")
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if err := t.extend(ctx, r, x, path, path == ownPath, trails); err != nil {
			return nil, err
		}
	}
	return trails, nil
}

// explainUncommitted finds the lines of x in commit, where old is their file or
// nil. It returns the path that the file has there, or "".
func (t *Tracer) explainUncommitted(ctx context.Context, x *crossing, commit string, old *file) (string, error) {
	if commit == "" || x.file.opaque {
		return "", nil
	}
	p := &patch{tracer: t, parent: commit}
	if old != nil {
		p.own, p.ownPath = x.tryVersion(old, commit, false), old.path
	}
	if !x.worse(Edited) {
		return p.ownPath, nil
	}
	err := p.diffWorkTree(ctx)
	if err == nil && old == nil {
		err = x.tryRenamed(p)
	}
	if err == nil {
		err = x.tryMoved(p)
	}
	return p.ownPath, err
}

// diffWorkTree lists the tracked files that may differ from the patch's parent.
func (p *patch) diffWorkTree(ctx context.Context) error {
	out, err := p.tracer.repo.Run(ctx, "diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules", p.parent, "--")
	for fields := strings.Split(string(out), "\x00"); len(fields) >= 2; fields = fields[2:] {
		words := strings.Fields(fields[0]) // two modes, two ids and a status
		d := delta{path: fields[1]}
		if len(words) == 5 && strings.HasPrefix(words[0], ":100") {
			d.old = words[2]
		}
		if len(words) == 5 && strings.HasPrefix(words[1], "100") {
			d.current = inWorkTree
		}
		if d.old != d.current {
			p.deltas = append(p.deltas, d)
		}
	}
	return err
}

// extend adds the committed steps to the trails that lead to path. If that is
// the file's own earlier version, it also blames the lines that a diff finds there.
func (t *Tracer) extend(ctx context.Context, r Request, x *crossing, path string, own bool, trails []Trail) error {
	old, err := t.readFile(r.Commit, path)
	if old == nil {
		return err
	}
	var origins []int
	if own && !r.StepsOnly {
		origins = source.CompareKeys(old.lines, x.file.lines).Origins()
	}
	var spans []span
	var lines, going []int
	for i, fate := range x.fates {
		if fate.from.path == path && !suffices(trails[i].Steps, r) {
			spans, going = append(spans, fate.at), append(going, i)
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
		trails[i].Steps = append(trails[i].Steps, steps[x.fates[i].at]...)
	}
	for i := range trails {
		if origins != nil {
			trails[i].Blamed = blamed[origins[r.Lines[i]-1]+1]
		}
	}
	return err
}
