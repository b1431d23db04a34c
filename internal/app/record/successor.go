package record

import (
	"context"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/app/whereabouts"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// takeOver returns what some decisions are about in the work tree, as [Note].Files takes it.
func takeOver(ctx context.Context, s *session.Session, ids []string) ([]string, error) {
	return snapshot.Read(ctx, s, snapshot.Options{Need: index.AllLines}, func(snap *snapshot.Snapshot) (files []string, _ error) {
		for _, id := range ids {
			e := snap.Index.Entry(id)
			lines, err := whereabouts.LinesOf(ctx, snap, e)
			if err != nil {
				return nil, err
			}
			for _, path := range slices.Sorted(maps.Keys(lines)) {
				files = append(files, asTyped(s, path, lines[path])...)
			}
			_, globs := e.Where()
			files = append(files, lists.Map(globs, s.InTree)...)
		}
		return files, nil
	})
}

// asTyped names the whole path if it has no lines.
func asTyped(s *session.Session, path string, lines []int) []string {
	targets := lineTargets(path, withoutBlank(history.ReadLines(s.Git.Root, path), lines))
	if len(targets) == 0 {
		return []string{s.InTree(path)}
	}
	return lists.Map(targets, func(t session.Target) string { return s.InTree(t.String()) })
}

func withoutBlank(text []string, lines []int) []int {
	return lists.Filter(lines, func(line int) bool { return line <= len(text) && !source.IsBlank(text[line-1]) })
}
