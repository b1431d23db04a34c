package history

import (
	"context"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// Line names a line of a file.
type Line struct {
	Path   string
	Number int
}

// Grep returns for each of texts the first lines of commit, at most limit, that
// hold just that text and white space around it.
func (r *Reader) Grep(ctx context.Context, commit string, texts []string, limit int) (map[string][]Line, error) {
	found := map[string][]Line{}
	for _, text := range texts {
		found[text] = nil
	}
	args := []string{"grep", "-I", "-F", "-n", "-z", "--no-color", "--no-column", "--full-name", "--no-recurse-submodules", "-f", "-", commit}
	for line, err := range r.Git.Stream(ctx, gitx.Command{Args: args, Stdin: lines(texts)}, '\n') {
		if gitx.ExitCode(err) == 1 { // no match
			break
		} else if err != nil {
			return nil, err
		}
		fields := strings.SplitN(string(line), "\x00", 3)
		path, ok := strings.CutPrefix(fields[0], commit+":")
		text := strings.TrimSpace(fields[len(fields)-1])
		if places, wanted := found[text]; ok && wanted && len(fields) == 3 && len(places) < limit {
			number, _ := strconv.Atoi(fields[1]) // git wrote it
			found[text] = append(places, Line{path, number})
		}
	}
	return found, nil
}
