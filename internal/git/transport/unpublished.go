package transport

import (
	"context"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/internal/cache"
	"github.com/gitwhy/git-why/internal/git/history"
)

// Has returns those of the commits that the remote had at the last fetch or
// push. It needs no network.
func (r Remote) Has(ctx context.Context, commits []string) ([]string, error) {
	had, err := r.reachable(ctx, commits, nil, r.tracking)
	absent := r.absent()
	return slices.DeleteFunc(had, func(commit string) bool {
		_, found := slices.BinarySearch(absent, commit)
		return found
	}), err
}

// Stamp changes whenever the answer of [Remote.Has] may.
func (r Remote) Stamp(ctx context.Context) ([]string, error) {
	branches, err := history.StampRefs(ctx, r.reader.Git, r.tracking)
	return append(r.absent(), branches), err
}

// hasNow is [Remote.Has] for publishing, which takes no chances.
func (r Remote) hasNow(ctx context.Context, commits []string, state State) ([]string, error) {
	if !r.pushOnly {
		return r.reachable(ctx, commits, state.tips, r.tracking)
	}
	has, err := r.reachable(ctx, commits, state.tips, "")
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(slices.Clone(commits), func(commit string) bool {
		_, found := slices.BinarySearch(has, commit)
		return found
	})
	absent, err := r.reachable(ctx, others, nil, r.tracking)
	if err == nil {
		_ = r.absentFile().Put(r.Ref, func(c *cache.Codec) { c.Texts(&absent) }) // else Has errs on the side of too many
	}
	return has, err
}

// absent lists, sorted, the commits that the remote's branches here reach, but
// that this URL lacked when last asked.
func (r Remote) absent() (commits []string) {
	if r.pushOnly {
		r.absentFile().Get(r.Ref, func(c *cache.Codec) { c.Texts(&commits) })
	}
	return commits
}

func (r Remote) absentFile() cache.File {
	return history.CacheFile(r.reader.Git, "absent-"+urlName(r.url))
}

// reachable returns, sorted, those of the commits that tips reach, or the refs under prefix.
func (r Remote) reachable(ctx context.Context, commits, tips []string, prefix string) ([]string, error) {
	found, err := r.reader.Lookup(ctx, commits...)
	if len(found) == 0 {
		return nil, err
	}
	branches, err := history.TipsUnder(ctx, r.reader.Git, prefix)
	if err != nil {
		return nil, err
	}
	revisions := slices.Collect(maps.Keys(found))
	for _, tip := range slices.Concat(tips, branches) {
		revisions = append(revisions, "^"+tip)
	}
	for beyond, err := range r.reader.Walk(ctx, nil, revisions...) {
		if err != nil {
			return nil, err
		}
		delete(found, beyond.ID)
	}
	return slices.Sorted(maps.Keys(found)), nil
}
