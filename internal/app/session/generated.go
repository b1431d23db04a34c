package session

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/compare"
)

// WrittenByHand leaves out the files that a program writes anew.
func (s *Session) WrittenByHand(ctx context.Context, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	generated, err := s.Reader.Generated(ctx, paths)
	return slices.DeleteFunc(paths, func(path string) bool { return generated[path] || compare.IsRegenerated(path) }), err
}
