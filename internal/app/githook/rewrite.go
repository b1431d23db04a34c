package githook

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/gitwhy/git-why/internal/app/carry"
	"github.com/gitwhy/git-why/internal/app/session"
)

func afterRewrite(ctx context.Context, r *session.Repo, amend bool, stdin io.Reader) error {
	pairs, readErr := parsePairs(stdin)
	err := carry.JournalRewrite(ctx, r, pairs, amend)
	if !amend {
		err = errors.Join(err, fetchMissed(ctx, r))
	}
	then := backfill
	if amend && r.Rebasing() {
		then = nothingMore
	}
	return errors.Join(readErr, err, catchUp(ctx, r, then))
}

// parsePairs reads the old and new commits that git passes to post-rewrite.
func parsePairs(stdin io.Reader) ([][2]string, error) {
	var pairs [][2]string
	lines := bufio.NewScanner(stdin)
	for lines.Scan() {
		words := strings.Fields(lines.Text())
		if len(words) >= 2 && len(words[0]) >= 40 && words[0] != words[1] {
			pairs = append(pairs, [2]string{words[0], words[1]})
		}
	}
	return pairs, lines.Err()
}
