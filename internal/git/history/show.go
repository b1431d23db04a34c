package history

import (
	"context"
	"iter"

	"github.com/gitwhy/git-why/gitx"
)

// Show yields the lines that "git show" prints for a commit, with our note.
func Show(ctx context.Context, git *gitx.Repo, revision string) iter.Seq2[[]byte, error] {
	return git.Stream(ctx, gitx.Command{Args: []string{
		"show", "--no-color", "--no-ext-diff", "--no-textconv", "--no-show-signature", "--format=medium", "--encoding=UTF-8",
		"--notes=why", "--first-parent", "--stat", "--patch", "--end-of-options", revision + "^{commit}", "--",
	}}, '\n')
}
