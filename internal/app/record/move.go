package record

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/transfer"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// move puts a decision on another commit, with the files that were named for it.
func move(ctx context.Context, s *session.Session, old current, r decision.Record, edit Correction) (pending.Item, error) {
	commit, err := s.Reader.Resolve(ctx, edit.Commit)
	if err != nil {
		return pending.Item{}, err
	}
	sc, err := readScope(s, slices.Concat(edit.Only, edit.Files), commit)
	if err != nil {
		return pending.Item{}, err
	}
	isGuess := func(c index.Copy) bool { return c.Record.Guessed || len(c.Record.Files)+len(c.Record.Globs) == 0 }
	if len(edit.Only) > 0 || slices.ContainsFunc(old.Copies, isGuess) {
		return onCommit(s, r, sc, commit)
	}
	paths, globs := old.Where()
	sc.globs = append(sc.globs, globs...)
	for _, path := range paths {
		targets, err := movedTargets(ctx, s, old, path, commit)
		if err != nil {
			return pending.Item{}, err
		}
		sc.targets = append(sc.targets, targets...)
	}
	return onCommit(s, r, sc, commit)
}

// movedTargets returns the lines at path that were picked for a decision, as far
// as commit has them, or else the path as a whole.
func movedTargets(ctx context.Context, s *session.Session, old current, path, commit string) ([]session.Target, error) {
	file, err := s.Reader.Files.At(commit, path)
	if err != nil {
		return nil, err
	}
	lines, err := pickedLines(ctx, s, old, file)
	if err != nil || len(lines) > 0 {
		return lineTargets(path, lines), err
	}
	t := session.Target{Path: path}
	t.Exists, t.IsFolder, err = s.Stat(path, commit)
	return []session.Target{t}, err
}

// pickedLines leaves out the lines that a decision has only because its change wrote them.
func pickedLines(ctx context.Context, s *session.Session, old current, file *compare.File) (lines []int, err error) {
	for _, it := range old.queued {
		for _, c := range it.Claims {
			if c.Path != file.Path || !c.Named {
				continue
			}
			links, err := c.Follow(ctx, s.Reader, file.Lines)
			if err != nil {
				return nil, err
			}
			lines = slices.AppendSeq(lines, maps.Keys(links))
		}
	}
	for _, c := range old.Copies {
		if c.Commit == "" || !c.Record.Older {
			continue
		}
		a := decision.Anchors{Older: true, Files: lists.Filter(c.Record.Files, func(f decision.File) bool { return f.Path == file.Path })}
		source, err := transfer.SourceOf(s.Reader, a, c.Commit)
		if err != nil {
			return nil, err
		}
		for _, line := range source.Into(file).Lines() {
			lines = append(lines, line.Number)
		}
	}
	return lines, nil
}

// earlierTargets returns what commit has of a target in the work tree.
func earlierTargets(s *session.Session, t session.Target, commit string) (_ []session.Target, err error) {
	if t.Selector == "" {
		if t.Exists, t.IsFolder, err = s.Stat(t.Path, commit); err != nil || !t.Exists {
			return nil, err
		}
		return []session.Target{t}, nil
	}
	blob, _ := history.ReadFile(s.Git.Root, t.Path) // no file, no lines
	now := compare.NewFile(t.Path, blob)
	from, to, err := t.Lines(now.Lines)
	if err != nil {
		return nil, err
	}
	then, err := s.Reader.Files.At(commit, t.Path)
	if err != nil {
		return nil, err
	}
	since := compare.Files(then, now)
	var lines []int
	for line := from; line <= to; line++ {
		if link := since.Link(line); link.Found() {
			lines = append(lines, lists.Range(link.From, link.To)...)
		}
	}
	return lineTargets(t.Path, lines), nil
}

// lineTargets returns a target for each run of lines.
func lineTargets(path string, lines []int) (targets []session.Target) {
	lines = slices.Compact(slices.Sorted(slices.Values(lines)))
	for start, end := 0, 0; end < len(lines); end++ {
		if end+1 == len(lines) || lines[end+1] > lines[end]+1 {
			targets = append(targets, session.Target{Path: path, Selector: fmt.Sprintf("%d-%d", lines[start], lines[end]), Exists: true})
			start = end + 1
		}
	}
	return targets
}
