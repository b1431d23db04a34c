package history

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// RangeIDs returns the commits of base..head, oldest first. Base may be empty.
func (r *Reader) RangeIDs(ctx context.Context, base, head string) ([]string, error) {
	return r.revList(ctx, base, head, "--topo-order", "--reverse")
}

// NewestIDs returns at most limit commits of base..head, newest first.
func (r *Reader) NewestIDs(ctx context.Context, base, head string, limit int) ([]string, error) {
	return r.revList(ctx, base, head, "--max-count="+strconv.Itoa(limit))
}

func (r *Reader) revList(ctx context.Context, base, head string, options ...string) ([]string, error) {
	args := slices.Concat([]string{"rev-list"}, options, []string{head})
	if base != "" {
		args = append(args, "^"+base)
	}
	out, err := r.Git.Run(ctx, append(args, "--")...)
	return strings.Fields(string(out)), err
}

// LinesChangedSince counts the lines that the work tree has added to paths or
// removed from them since commit, apart from white space.
func (r *Reader) LinesChangedSince(ctx context.Context, commit string, paths []string) (int, error) {
	args := []string{"diff-index", "--numstat", "--find-renames", "--ignore-all-space", "--ignore-blank-lines", commit, "--"}
	out, err := r.Git.Run(ctx, append(args, paths...)...)
	total := 0
	for line := range strings.Lines(string(out)) {
		var added, removed int
		if _, err := fmt.Sscan(line, &added, &removed); err == nil { // a binary file has "-"
			total += added + removed
		}
	}
	return total, err
}
