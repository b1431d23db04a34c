package record

import (
	"context"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/record/pending"
)

// withoutWaiting puts an item on the commits that wrote its lines, if HEAD has them all.
// Otherwise it returns the item as it is.
func withoutWaiting(ctx context.Context, s *session.Session, record decision.Record, it pending.Item) ([]pending.Item, error) {
	waiting, err := describeClaims(s, it.Claims)
	if err != nil || len(waiting) > 0 || len(it.Claims) == 0 || len(it.Claims) < len(it.Record.Files)+len(it.Record.Globs) {
		return []pending.Item{it}, err
	}
	lines := map[string][]int{}
	for _, c := range it.Claims {
		committed, err := s.Reader.Files.At(s.Refs.Head, c.Path)
		if err != nil {
			return nil, err
		}
		links, err := c.Follow(ctx, s.Reader, committed.Lines)
		if err != nil || len(links) == 0 {
			return []pending.Item{it}, err
		}
		lines[c.Path] = withoutBlank(committed.Lines, slices.Sorted(maps.Keys(links)))
	}
	return onWritingCommits(ctx, s, record, lines)
}

// onWritingCommits puts r on the commits that wrote some lines of HEAD, which are by path.
func onWritingCommits(ctx context.Context, s *session.Session, r decision.Record, lines map[string][]int) (items []pending.Item, err error) {
	written := map[string]map[string][]int{} // by commit and path
	for path, numbers := range lines {
		blamed, err := history.Follower{Git: s.Git}.Blame(ctx, s.Refs.Head, path, numbers, nil)
		if err != nil {
			return nil, err
		}
		for _, line := range numbers {
			b := blamed[line]
			if written[b.Commit] == nil {
				written[b.Commit] = map[string][]int{}
			}
			written[b.Commit][b.Path] = append(written[b.Commit][b.Path], b.Line)
		}
	}
	for _, commit := range slices.Sorted(maps.Keys(written)) {
		var sc scope
		for _, path := range slices.Sorted(maps.Keys(written[commit])) {
			sc.targets = append(sc.targets, lineTargets(path, written[commit][path])...)
		}
		it, err := onCommit(s, r, sc, commit)
		if err != nil {
			return nil, err
		}
		items = append(items, it)
	}
	return items, nil
}
