package trace

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
)

// blame adds to blamed the commit that "git blame -w" names for each of lines.
// Commit is the last to have changed f, and stands in if f has no lines.
func (t *Tracer) blame(ctx context.Context, commit string, f *compare.File, lines []int, blamed map[int]string) error {
	if f.Opaque || len(lines) == 0 {
		for _, line := range lines {
			blamed[line] = commit
		}
		return nil
	}
	found, err := t.follower().Blame(ctx, commit, f.Path, lines, t.ignored())
	for line, b := range found {
		blamed[line] = b.Commit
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
		profile, _ := os.UserHomeDir() // without one, the file is not found
		name = filepath.Join(cmp.Or(os.Getenv("HOME"), profile), rest)
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(t.repo.Root, name)
	}
	return name
}
