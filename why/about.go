package why

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/record/index"
)

// about returns the decisions about files, folders and patterns, newest first.
func (s *session) about(paths []string) []index.Ref {
	refs := s.ix.ForPath(paths...)
	for _, path := range paths {
		if s.isPattern(path) {
			refs = append(refs, s.ix.Matching(path, func(name string) bool { return gitx.MatchGlob(path, name) })...)
		}
	}
	return index.SortRefs(refs)
}

// withMatches adds to paths the files that the patterns among them match, since
// a decision may reach those through a folder, another pattern or a former name.
func (s *session) withMatches(ctx context.Context, paths []string) ([]string, error) {
	patterns := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !s.isPattern(path) })
	if len(patterns) == 0 {
		return paths, nil
	}
	args := []string{"ls-files", "-z", "--cached", "--others", "--exclude-standard"}
	if s.past {
		args = []string{"ls-tree", "-z", "-r", "--name-only", s.refs.Head}
	}
	out, err := s.git.Run(ctx, args...)
	files := slices.DeleteFunc(strings.Split(string(out), "\x00"), func(file string) bool {
		return file == "" || !slices.ContainsFunc(patterns, func(pattern string) bool { return gitx.MatchGlob(pattern, file) })
	})
	return slices.Concat(paths, files), err
}

// isPattern reports whether path has wildcards, and is not the name of a file.
func (s *session) isPattern(path string) bool {
	if !isGlob(path) {
		return false
	}
	_, missing := os.Lstat(s.inTree(path))
	return missing != nil
}
