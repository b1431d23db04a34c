package explain

import (
	"context"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
)

// Patch returns the lines that "git show" prints for a commit: its message, its
// note and its changes. Past four megabytes, a last line says that it was cut.
func Patch(ctx context.Context, r *session.Repo, revision string) (lines []string, err error) {
	room := 4 << 20
	for line, err := range history.Show(ctx, r.Git, revision) {
		if err != nil {
			return nil, err
		}
		room -= len(line) + 1
		if room < 0 {
			return append(lines, `[cut here: "git show" has the rest]`), nil
		}
		lines = append(lines, string(line))
	}
	return lines, nil
}
