package history

import (
	"bytes"
	"context"
	"iter"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/text/cquote"
)

// A PatchLine is a line of the changes of some commits.
type PatchLine struct {
	// Commit counts the commits from 0. Path is empty in the first line of each.
	Commit int
	Path   string
	// Text is an added or a removed line, or what git says a change lies in. It
	// is empty in the first line of each file, and valid only until the next.
	Text []byte
}

// Patches yields what some commits changed, in their order. A merge changes
// nothing, and a renamed, binary or large file has only its first line.
func (r *Reader) Patches(ctx context.Context, commits []string) iter.Seq2[PatchLine, error] {
	command := gitx.Command{
		Args: []string{
			"diff-tree", "--stdin", "--always", "--root", "-r", "--patch", "--unified=0", "--find-renames", "-l200",
			"--irreversible-delete", "--no-prefix", "--no-color", "--no-ext-diff", "--no-textconv",
		},
		Stdin: lines(commits),
		Env:   []string{unflushed},
	}
	return func(yield func(PatchLine, error) bool) {
		at := PatchLine{Commit: -1}
		inHeader := false
		for line, err := range r.Git.Stream(ctx, command, '\n') {
			at.Text = nil
			switch {
			case err != nil:
			case at.Commit+1 < len(commits) && string(line) == commits[at.Commit+1]:
				at = PatchLine{Commit: at.Commit + 1}
			case bytes.HasPrefix(line, []byte("diff --git ")):
				at.Path, inHeader = newPath(string(line[len("diff --git "):])), true
			case bytes.HasPrefix(line, []byte("@@ ")):
				_, at.Text, _ = bytes.Cut(line, []byte(" @@"))
				inHeader = false
			case !inHeader && len(line) > 1 && (line[0] == '+' || line[0] == '-'):
				at.Text = line[1:]
			default:
				continue
			}
			if !yield(at, err) || err != nil {
				return
			}
		}
	}
}

// newPath returns the second of two paths. Of a renamed file with spaces in its
// name, that is only the end.
func newPath(both string) string {
	half := len(both) / 2
	if both[:half] == both[half+1:] {
		return cquote.Unquote(both[:half])
	}
	return cquote.Unquote(both[strings.LastIndexByte(both, ' ')+1:])
}
