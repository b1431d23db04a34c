package trace

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/source"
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
	x, p := newCrossing(f, spans), &patch{tracer: t, parent: r.Commit}
	if err := x.explainUncommitted(ctx, p, old); err != nil {
		return nil, err
	}
	trails := make([]Trail, len(spans))
	isOwn := map[string]bool{} // for each path that lines come from
	for i, fate := range x.fates {
		if fate.change != "" {
			trails[i].Steps = []Step{x.step(i, revision{})}
		}
		if fate.change != Added {
			isOwn[fate.from.path] = false
		}
	}
	if p.own != nil {
		isOwn[p.own.file.path] = true
	}
	for _, path := range slices.Sorted(maps.Keys(isOwn)) {
		if err := t.extend(ctx, r, x, path, isOwn[path], trails); err != nil {
			return nil, err
		}
	}
	return trails, nil
}

// explainUncommitted finds the lines of x in the parent of p, where old is their file or nil.
func (x *crossing) explainUncommitted(ctx context.Context, p *patch, old *file) error {
	if p.parent == "" || x.file.opaque {
		return nil
	}
	if old != nil {
		p.own = x.ancestor(old, p.parent, false)
		x.try(p.own)
	}
	if !x.worse(Edited) {
		return nil
	}
	if err := p.diffWorkTree(ctx); err != nil {
		return err
	}
	if old == nil {
		if err := x.tryRenamed(p); err != nil {
			return err
		}
	}
	return x.tryMoved(p)
}

// diffWorkTree lists the files that may differ from the patch's parent.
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
	if err != nil || len(p.deleted()) == 0 {
		return err
	}
	// A file that is gone may live on under a name that git has not been told.
	out, err = p.tracer.repo.Run(ctx, "ls-files", "--others", "--exclude-standard", "-z")
	for _, path := range strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }) {
		p.deltas = append(p.deltas, delta{path: path, current: inWorkTree})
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
