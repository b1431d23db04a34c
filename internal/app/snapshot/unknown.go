package snapshot

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/app/session"
)

// WarnOfUnknown tells of the paths that name no file, and that no decision was
// recorded for. An answer for those says nothing of the file that was meant.
func (s *Snapshot) WarnOfUnknown(ctx context.Context, paths []string) error {
	for _, path := range paths {
		if path == "." || s.Exists(path) || len(s.Index.Naming(path)) > 0 {
			continue
		}
		file, _, hasLines := strings.Cut(path, ":")
		switch {
		case hasLines && s.Exists(file):
			s.Warnf("%q is no file: for the decisions of some lines, use \"git why explain\"", path)
		case session.IsGlob(path):
			if err := s.warnOfPattern(ctx, path); err != nil {
				return err
			}
		default:
			s.Warnf("there is no file %q%s", path, s.Hint(path))
		}
	}
	return nil
}

func (s *Snapshot) warnOfPattern(ctx context.Context, pattern string) error {
	files, err := s.files(ctx)
	matches := func(file string) bool { return gitx.MatchGlob(pattern, file) }
	if err == nil && !slices.ContainsFunc(files, matches) && len(s.Index.Matching(pattern)) == 0 {
		s.Warnf("the pattern %q matches no file", pattern)
	}
	return err
}
