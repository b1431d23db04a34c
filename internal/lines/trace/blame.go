package trace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// mostRanges is how many ranges git blame is given before one range covers them all.
const mostRanges = 32

// blame adds to blamed the commit that "git blame -w" names for each of lines.
// Commit is the last to have changed f, and stands in if f has no lines.
func (t *Tracer) blame(ctx context.Context, commit string, f *compare.File, lines []int, blamed map[int]string) error {
	if f.Opaque || len(lines) == 0 {
		for _, line := range lines {
			blamed[line] = commit
		}
		return nil
	}
	// A configured file that is missing or malformed is fatal to git, so it gets ours instead.
	args := []string{"blame", "-w", "--incremental", "--no-textconv", "--no-progress", "--no-ignore-revs-file"}
	if ids := t.ignored(); len(ids) > 0 {
		list, err := writeTemp(strings.Join(ids, "\n") + "\n")
		if err != nil {
			return fmt.Errorf("list the revisions to ignore: %w", err)
		}
		defer func() { _ = os.Remove(list) }()
		args = append(args, "--ignore-revs-file", list)
	}
	out, err := t.repo.Do(ctx, t.history(slices.Concat(args, ranges(lines), []string{commit, "--", f.Path})...))
	for entry := range strings.Lines(string(out)) {
		var id string
		var was, first, count int
		if len(leadingHex(entry)) == len(commit) {
			_, _ = fmt.Sscan(entry, &id, &was, &first, &count) // anything else leaves count at 0
		}
		for i := range count {
			blamed[first+i] = id
		}
	}
	return err
}

// blameBySteps stands in where git cannot blame: it names the newest step that
// changed the text, or else commit.
func blameBySteps(commit string, lines []int, known findings) {
	for _, line := range lines {
		known.Blamed[line] = commit
		steps := known.Steps[span{line, line}]
		if i := slices.IndexFunc(steps, func(s Step) bool { return s.Change != Moved && s.Change != Reformatted }); i >= 0 {
			known.Blamed[line] = steps[i].Commit
		}
	}
}

func ranges(lines []int) []string {
	lines = slices.Compact(slices.Sorted(slices.Values(lines)))
	var options []string
	for start, end := 0, 0; end < len(lines); end++ {
		if end+1 == len(lines) || lines[end+1] > lines[end]+1 {
			options, start = append(options, fmt.Sprintf("-L%d,%d", lines[start], lines[end])), end+1
		}
	}
	if len(options) > mostRanges {
		return []string{fmt.Sprintf("-L%d,%d", lines[0], lines[len(lines)-1])}
	}
	return options
}

func writeTemp(text string) (string, error) {
	f, err := os.CreateTemp("", "git-why-")
	if err != nil {
		return "", err
	}
	_, err = f.WriteString(text)
	return f.Name(), errors.Join(err, f.Close())
}

// readIgnored returns the full ids in .git-blame-ignore-revs and in the files
// of blame.ignoreRevsFile. It skips whatever else they hold, and missing files.
func (t *Tracer) readIgnored() []string {
	length := 40
	if t.options.Config.Get("extensions.objectformat") == "sha256" {
		length = 64
	}
	var ids []string
	for _, name := range append([]string{".git-blame-ignore-revs"}, t.options.Config["blame.ignorerevsfile"]...) {
		for _, line := range source.Split(readRegular(t.locate(name))) {
			if id := leadingHex(strings.ToLower(strings.TrimSpace(line))); len(id) == length {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// locate resolves a path of the configuration as git does.
func (t *Tracer) locate(name string) string {
	name = strings.TrimPrefix(name, ":(optional)")
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		home, _ := os.UserHomeDir() // without one, the file is not found
		name = filepath.Join(home, rest)
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(t.repo.Root, name)
	}
	return name
}
