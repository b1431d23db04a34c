package trace

import (
	"context"
	"errors"

	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// leap blames a line of f, which last left, and traces it into known. The trace
// leaps over the commits that blame has passed, so history is walked only once.
func (t *Tracer) leap(ctx context.Context, last string, f *compare.File, line int, known findings) error {
	blamed, err := t.follower().Blame(ctx, last, f.Path, []int{line}, t.ignored())
	if err != nil {
		return err
	}
	known.Blamed[line] = blamed[line].Commit
	start, at, err := t.landing(ctx, last, f, line, blamed[line])
	if err != nil {
		return err
	}
	if at == 0 {
		start, at = last, line
	}
	steps := map[span][]Step{}
	err = t.walk(ctx, place{start, f.Path}, []span{{at, at}}, false, steps)
	known.Steps[span{line, line}] = steps[span{at, at}]
	return err
}

// landing returns the commit from which a line has stood untouched, and its number
// there. That is 0 unless our own comparison bears blame out.
func (t *Tracer) landing(ctx context.Context, last string, f *compare.File, line int, blamed history.Blamed) (commit string, at int, err error) {
	at, err = t.untouchedIn(place{blamed.Commit, blamed.Path}, f, line)
	if at != blamed.Line || err != nil {
		return "", 0, err
	}
	commit = blamed.Commit
	if blamed.Path != f.Path { // the rename is a step, so the trace starts there
		commit, err = t.follower().LastChange(ctx, last, blamed.Path)
		if errors.Is(err, history.ErrNoChange) {
			return "", 0, nil // it had that name on a branch only
		}
		if err != nil {
			return "", 0, err
		}
		if at, err = t.untouchedIn(place{commit, f.Path}, f, line); at == 0 || err != nil {
			return "", 0, err
		}
	}
	commit, err = t.follower().LastChange(ctx, commit, f.Path)
	return commit, at, err
}

// untouchedIn returns where a line of f stands, byte for byte, in an older version, or 0.
func (t *Tracer) untouchedIn(older place, f *compare.File, line int) (int, error) {
	old, err := t.files.At(older.commit, older.path)
	if err != nil || len(old.Lines) == 0 {
		return 0, err
	}
	if l := compare.Files(old, f).EqualLink(line); l.Found() && old.Lines[l.From-1] == f.Lines[line-1] {
		return l.From, nil
	}
	return 0, nil
}
