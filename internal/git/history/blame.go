package history

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"

	"github.com/gitwhy/git-why/internal/sys/disk"
	"github.com/gitwhy/git-why/internal/text/cquote"
)

// mostRanges is how many ranges git blame is given before one range covers them all.
const mostRanges = 32

// Blamed is the commit of a line, and where the line stood there.
type Blamed struct {
	Commit, Path string
	Line         int
}

// Blame returns the commit that "git blame -w" names for each of some lines, and
// maybe for others. It steps over the ignored commits, and over no others.
func (f Follower) Blame(ctx context.Context, commit, path string, numbers []int, ignored []string) (map[int]Blamed, error) {
	// A configured file that is missing or malformed is fatal to git, so it gets ours instead.
	args := []string{"blame", "-w", "--incremental", "--no-textconv", "--no-progress", "--no-ignore-revs-file"}
	if len(ignored) > 0 {
		list, err := writeTemp(strings.Join(ignored, "\n") + "\n")
		if err != nil {
			return nil, fmt.Errorf("list the revisions to ignore: %w", err)
		}
		defer func() { _ = disk.Remove(list) }()
		args = append(args, "--ignore-revs-file", list)
	}
	out, err := f.Git.Do(ctx, f.command(slices.Concat(args, ranges(numbers), []string{commit, "--", path})...))
	blamed := map[int]Blamed{}
	var id string
	var was, first, count int
	for entry := range strings.SplitSeq(string(out), "\n") {
		if strings.IndexByte(entry, ' ') == len(commit) {
			_, _ = fmt.Sscan(entry, &id, &was, &first, &count) // git wrote them
		}
		if name, isLast := strings.CutPrefix(entry, "filename "); isLast {
			for i := range count {
				blamed[first+i] = Blamed{id, cquote.Unquote(name), was + i}
			}
		}
	}
	return blamed, err
}

func ranges(lines []int) []string {
	runs := lists.Runs(lines)
	if len(runs) > mostRanges {
		runs = []lists.Run{{From: runs[0].From, To: runs[len(runs)-1].To}}
	}
	return lists.Map(runs, func(r lists.Run) string { return fmt.Sprintf("-L%d,%d", r.From, r.To) })
}

func writeTemp(text string) (string, error) {
	f, err := os.CreateTemp("", "git-why-")
	if err != nil {
		return "", err
	}
	_, err = f.WriteString(text)
	return f.Name(), errors.Join(err, f.Close())
}
