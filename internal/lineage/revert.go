package lineage

import (
	"context"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// mostReverted bounds how many reverted commits of one message are looked at.
const mostReverted = 8

// tryReverted looks for the lines of x as they were before the commits that c reverts.
func (t *Tracer) tryReverted(ctx context.Context, x *crossing, c commit) error {
	mentions := strings.Split(strings.Join(strings.Fields(c.message), " "), "This reverts commit ")[1:]
	for _, mention := range mentions[:min(len(mentions), mostReverted)] {
		before, err := t.beforeReverted(ctx, mention, c.id)
		if err != nil {
			return err
		}
		old, err := t.readFile(before, x.file.path)
		if err != nil {
			return err
		}
		if old == nil {
			continue
		}
		links := compare(old.lines, x.file.lines).link
		for i, s := range x.spans {
			if at, change := s.follow(links, old.lines, x.file.lines); cost(change) < cost(Edited) {
				x.offer(i, fate{change: Restored, from: place{before, old.path}, at: at})
			}
		}
	}
	return nil
}

// beforeReverted returns the state that a revert went back to, given what
// follows "This reverts commit", or "" if that names no ancestor of the revert.
func (t *Tracer) beforeReverted(ctx context.Context, mention, revert string) (string, error) {
	id := leadingID(mention)
	if id == "" {
		return "", nil
	}
	reverted, err := t.readCommit(id)
	if err != nil || len(reverted.parents) == 0 {
		return "", ignoreMissing(err)
	}
	before := reverted.parents[0]
	if _, rest, ok := strings.Cut(mention, "reversing changes made to "); ok {
		for _, parent := range reverted.parents {
			if mainline := leadingID(rest); mainline != "" && strings.HasPrefix(parent, mainline) {
				before = parent
			}
		}
	}
	_, err = t.repo.Do(ctx, t.history("merge-base", "--is-ancestor", before, revert))
	if gitx.ExitCode(err) > 0 { // also where before lies beyond a shallow cut-off
		return "", nil
	}
	return before, err
}

// leadingID returns the full or abbreviated object id that text begins with, or "".
func leadingID(text string) string {
	const shortest = 7
	id := text[:len(text)-len(strings.TrimLeft(text, "0123456789abcdef"))]
	if len(id) < shortest {
		return ""
	}
	return id
}
