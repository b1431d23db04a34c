package snapshot

import (
	"context"
	"os"
	"slices"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/record/index"
)

// About returns the decisions about files, folders and patterns, newest first.
func (s *Snapshot) About(paths []string) []index.Ref {
	refs := s.Index.ForPath(paths...)
	for _, path := range paths {
		if s.isPattern(path) {
			refs = append(refs, s.Index.Matching(path, func(name string) bool { return gitx.MatchGlob(path, name) })...)
		}
	}
	return index.SortRefs(refs)
}

// WithMatches adds to paths the files that the patterns among them match, since
// a decision may reach those through a folder, another pattern or a former name.
func (s *Snapshot) WithMatches(ctx context.Context, paths []string) ([]string, error) {
	patterns := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !s.isPattern(path) })
	if len(patterns) == 0 {
		return paths, nil
	}
	files, err := s.files(ctx)
	files = slices.DeleteFunc(files, func(file string) bool {
		return !slices.ContainsFunc(patterns, func(pattern string) bool { return gitx.MatchGlob(pattern, file) })
	})
	return slices.Concat(paths, files), err
}

func (s *Snapshot) files(ctx context.Context) ([]string, error) {
	if s.Past {
		return s.Reader.FilesIn(ctx, s.Refs.Head)
	}
	return s.Reader.WorkTreeFiles(ctx)
}

// isPattern reports whether path has wildcards, and is not the name of a file.
func (s *Snapshot) isPattern(path string) bool {
	if !session.IsGlob(path) {
		return false
	}
	_, missing := os.Lstat(s.InTree(path))
	return missing != nil
}
