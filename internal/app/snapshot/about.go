package snapshot

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/locate"
	"github.com/gitwhy/git-why/internal/record/index"
)

// About returns the decisions about files, folders and patterns, newest first:
// those whose lines or files are there now, and those that name a folder or a
// pattern above. A path that is gone has the decisions that were recorded for it.
func (s *Snapshot) About(ctx context.Context, paths ...string) ([]index.Ref, error) {
	if slices.Contains(paths, ".") {
		return slices.Collect(s.Index.Newest()), nil
	}
	refs, paths, err := s.expand(ctx, paths)
	if err != nil {
		return nil, err
	}
	refs = append(refs, s.Index.Above(paths...)...)
	if err := s.FollowAround(ctx, paths); err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, path := range paths {
		more, err := s.aboutPath(ctx, path, seen)
		if err != nil {
			return nil, err
		}
		refs = append(refs, more...)
	}
	return index.SortRefs(refs), nil
}

// expand adds to paths the files that patterns match and that symlinks lead to.
// It also returns the decisions that name a pattern, or what it matches.
func (s *Snapshot) expand(ctx context.Context, paths []string) (refs []index.Ref, all []string, err error) {
	var patterns []string
	for _, path := range paths {
		target, err := s.LinkTarget(path, s.revision())
		if err != nil {
			return nil, nil, err
		}
		all = append(all, slices.Compact([]string{path, target})...)
		if session.IsGlob(path) && !s.Exists(path) {
			patterns = append(patterns, path)
			refs = append(refs, s.Index.Matching(path)...)
		}
	}
	if len(patterns) == 0 {
		return nil, all, nil
	}
	files, err := s.files(ctx)
	for _, file := range files {
		if slices.ContainsFunc(patterns, func(pattern string) bool { return gitx.MatchGlob(pattern, file) }) {
			all = append(all, file)
		}
	}
	return refs, all, err
}

func (s *Snapshot) files(ctx context.Context) ([]string, error) {
	if s.Past {
		return s.Reader.FilesIn(ctx, s.Refs.Head)
	}
	return s.Reader.WorkTreeFiles(ctx)
}

// aboutPath returns the decisions at path that have not been seen, and marks them as seen.
func (s *Snapshot) aboutPath(ctx context.Context, path string, seen map[string]bool) (refs []index.Ref, err error) {
	places, err := s.Lines().At(ctx, path)
	if err != nil {
		return nil, err
	}
	for _, p := range places {
		if !seen[p.ID] {
			seen[p.ID] = true
			refs = append(refs, s.Index.Entry(p.ID).Ref())
		}
	}
	named, err := s.pendingBeforeRename(ctx, path)
	if err != nil {
		return nil, err
	}
	for _, ref := range append(named, s.Index.Naming(path)...) {
		if seen[ref.ID] {
			continue
		}
		left, err := s.hasLeft(ctx, ref.ID, path)
		if err != nil {
			return nil, err
		}
		if seen[ref.ID] = !left; !left {
			refs = append(refs, ref)
		}
	}
	return refs, nil
}

// hasLeft reports whether a decision that was recorded for path is known to be
// elsewhere now, while path is still in use.
func (s *Snapshot) hasLeft(ctx context.Context, id, path string) (bool, error) {
	e := s.Index.Entry(id)
	tracks := s.Index.Tracks(e)
	there := decision.File{Path: path}
	files, _ := e.Where()
	isBuiltThere := func(file string) bool { return there.Covers(file) && compare.IsBuilt(file) } // such a file is not followed
	if len(tracks) < len(e.Copies) || !s.Exists(path) || slices.ContainsFunc(files, isBuiltThere) {
		return false, nil
	}
	within := func(p locate.Place) bool { return there.Covers(p.Path) }
	for _, t := range tracks {
		if !s.Lines().Followed(t) {
			return false, nil
		}
		places, err := s.Lines().Of(ctx, t.Key())
		if err != nil || len(places) == 0 || slices.ContainsFunc(places, within) {
			return false, err
		}
	}
	return true, nil
}
