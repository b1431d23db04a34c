package why

import (
	"context"

	"github.com/gitwhy/git-why/gitx"
)

// Patch returns the lines that "git show" prints for a commit: its message, its
// note and its changes. Past four megabytes, a last line says that it was cut.
func (r *Repo) Patch(ctx context.Context, revision string) (lines []string, err error) {
	room := 4 << 20
	show := gitx.Command{Args: []string{
		"show", "--no-color", "--no-ext-diff", "--no-textconv", "--no-show-signature", "--format=medium", "--encoding=UTF-8",
		"--notes=why", "--first-parent", "--stat", "--patch", "--end-of-options", revision + "^{commit}", "--",
	}}
	for line, err := range r.git.Stream(ctx, show, '\n') {
		if err != nil {
			return nil, err
		}
		if room -= len(line) + 1; room < 0 {
			return append(lines, `[cut here: "git show" has the rest]`), nil
		}
		lines = append(lines, string(line))
	}
	return lines, nil
}
