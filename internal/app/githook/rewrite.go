package githook

import (
	"bufio"
	"context"
	"io"
	"strings"

	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/lines/anchor"
)

func afterRewrite(ctx context.Context, r *session.Repo, amend bool, stdin io.Reader) error {
	rewrites := parseRewrites(stdin, amend)
	return afterChange(ctx, r, func(ctx context.Context, s *session.Session, _ map[string]string) error {
		if err := carry.AfterRewrite(ctx, s, rewrites); err != nil {
			return err
		}
		if amend && s.Rebasing() {
			return nil
		}
		return carry.BackfillNotes(ctx, s, true)
	})
}

// parseRewrites reads the pairs of commits that git passes to post-rewrite.
func parseRewrites(stdin io.Reader, amend bool) []anchor.Rewrite {
	var rewrites []anchor.Rewrite
	for lines := bufio.NewScanner(stdin); lines.Scan(); {
		words := strings.Fields(lines.Text())
		if len(words) >= 2 && len(words[0]) >= 40 && words[0] != words[1] {
			rewrites = append(rewrites, anchor.Rewrite{Old: words[0], New: words[1], Sure: amend})
		}
	}
	return rewrites
}
