package record

import (
	"context"
	"maps"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/lines/anchor"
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

// movedTargets returns the lines that a decision has at path, as far as commit has
// them. Lines that it has only because some other change wrote them give way to what
// commit writes there.
func movedTargets(ctx context.Context, s *session.Session, old current, path, commit string) ([]session.Target, error) {
	change, err := s.Reader.ChangeOf(commit)
	if err != nil {
		return nil, err
	}
	lines, picked, err := linesIn(ctx, s, old, change, path)
	if err != nil {
		return nil, err
	}
	if len(lines) > 0 {
		delta, err := change.Delta(path)
		isWritten := func(line int) bool { return delta.Written()[line-1] }
		if err != nil || picked || !change.Touches(path) || slices.ContainsFunc(lines, isWritten) {
			return lineTargets(path, lines), err
		}
	}
	t := session.Target{Path: path}
	t.Exists, t.IsFolder, err = s.Stat(path, commit)
	return []session.Target{t}, err
}

// linesIn finds the lines of a decision in a file as a change leaves it, and reports
// whether somebody picked them.
func linesIn(ctx context.Context, s *session.Session, old current, change *anchor.Change, path string) (lines []int, picked bool, err error) {
	file, err := change.Result(path)
	if err != nil {
		return nil, false, err
	}
	for _, it := range old.queued {
		for _, c := range lists.Filter(it.Claims, func(c pending.Claim) bool { return c.Path == path }) {
			links, err := c.Follow(ctx, s.Reader, file.Lines)
			if err != nil {
				return nil, false, err
			}
			lines, picked = slices.AppendSeq(lines, maps.Keys(links)), picked || c.Named
		}
	}
	for _, c := range committedCopies(old.Entry) {
		a := decision.Anchors{Older: c.Record.Older, Files: lists.Filter(c.Record.Files, func(f decision.File) bool { return f.Path == path })}
		source, err := transfer.SourceOf(s.Reader, a, c.Commit)
		if err != nil {
			return nil, false, err
		}
		lines = append(lines, lists.Map(source.Into(file).Lines(), func(l transfer.Line) int { return l.Number })...)
		picked = picked || a.Older
	}
	return lines, picked, nil
}
