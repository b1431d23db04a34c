package history

import (
	"context"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// Grep returns, by path, the numbers of the first lines of commit that contain
// any of texts, at most limit in all.
func (r *Reader) Grep(ctx context.Context, commit string, texts []string, limit int) (map[string][]int, error) {
	found := map[string][]int{}
	args := []string{"grep", "-I", "-F", "-n", "-z", "--no-color", "--no-column", "--full-name", "--no-recurse-submodules", "-f", "-", commit}
	for line, err := range r.Git.Stream(ctx, gitx.Command{Args: args, Stdin: lines(texts)}, '\n') {
		if gitx.ExitCode(err) == 1 { // no match
			break
		} else if err != nil {
			return nil, err
		}
		fields := strings.SplitN(string(line), "\x00", 3)
		if path, ok := strings.CutPrefix(fields[0], commit+":"); ok && len(fields) == 3 {
			number, _ := strconv.Atoi(fields[1]) // git wrote it
			found[path] = append(found[path], number)
			if limit--; limit == 0 {
				break
			}
		}
	}
	return found, nil
}
