package review

import (
	"context"
	"math"
	"slices"

	"github.com/gitwhy/git-why/internal/app/story"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/record/message"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// DeletedFix is a commit that mended a fault and said why, and whose lines the change deletes.
type DeletedFix struct {
	story.Commit
	Place Place
}

// A loss is the lines of one commit among the cuts of the change.
type loss struct {
	commit string
	// place is the first, and counts them all.
	place Place
}

// deletedFixes names a fix only if most of its code is cut.
func (r *reviewer) deletedFixes(ctx context.Context) (fixes []DeletedFix, err error) {
	if r.Reader.Partial {
		return nil, nil // it would fetch the history of each file
	}
	tracer := r.NewTracer()
	defer r.SpeedUp(ctx, tracer)
	teller := story.NewTeller(r.Snapshot, tracer)
	losses, err := r.losses(ctx, tracer, teller)
	if err != nil {
		return nil, err
	}
	for _, l := range losses {
		c, err := teller.QuoteOnce(ctx, l.commit, story.Short)
		if err != nil {
			return nil, err
		}
		if !message.IsFix(c.Subject, c.Quote) || len(r.Index.OnCommit(c.ID)) > 0 {
			continue
		}
		written, err := r.codeWritten(c.ID)
		if err != nil {
			return nil, err
		}
		if 2*l.place.Lost >= written {
			fixes = append(fixes, DeletedFix{c, l.place})
		}
	}
	return fixes, nil
}

// losses traces the cuts of the first few files that have any.
func (r *reviewer) losses(ctx context.Context, tracer *trace.Tracer, teller *story.Teller) (all []loss, err error) {
	const mostTraced = 10
	paths, err := r.editedCode(ctx)
	if err != nil {
		return nil, err
	}
	traced := 0
	for _, path := range paths {
		own, err := r.patch.After(path)
		if err != nil {
			return nil, err
		}
		cuts, err := r.cutsIn(own)
		if err != nil {
			return nil, err
		}
		trails, err := tracer.Trace(ctx, trace.Request{Commit: r.base, Path: path, Lines: slices.Concat(cuts...), StepsOnly: true})
		if err != nil {
			return nil, err
		}
		for _, c := range cuts {
			found, err := lossesIn(ctx, teller, own, c, trails[:len(c)])
			if err != nil {
				return nil, err
			}
			all, trails = append(all, found...), trails[len(c):]
		}
		if traced += min(len(cuts), 1); traced == mostTraced {
			break
		}
	}
	return joinLosses(all), nil
}

// lossesIn returns the loss of each commit that explains a good part of a cut. A
// fix that goes with much around it is no longer needed.
func lossesIn(ctx context.Context, teller *story.Teller, own *compare.Comparison, c cut, trails []trace.Trail) (losses []loss, err error) {
	at, _ := own.InPlaceOf(c[0])
	for i, line := range c {
		pick, err := teller.Explaining(ctx, trails[i].Steps)
		if err != nil {
			return nil, err
		}
		place := Place{Path: own.New.Path, Line: min(at, len(own.New.Lines)), Text: quoted(own.Old.Lines[line-1]), Lost: 1}
		losses = append(losses, loss{pick.ID, place})
	}
	return slices.DeleteFunc(joinLosses(losses), func(l loss) bool { return l.commit == "" || 2*l.place.Lost < len(c) }), nil
}

func joinLosses(losses []loss) []loss {
	return lists.Join(losses, func(l loss) string { return l.commit }, func(first, later loss) loss {
		first.place.Lost += later.place.Lost
		return first
	})
}

// codeWritten counts the lines of code that a commit wrote. Too many to be cut count as endless.
func (r *reviewer) codeWritten(commit string) (n int, err error) {
	stored, err := r.Reader.Stored(commit)
	if err != nil {
		return 0, err
	}
	p, err := r.Index.Files.Commit(append(stored.Parents, "")[0], commit)
	if err != nil {
		return 0, err
	}
	for _, change := range p.Changes {
		c, err := p.Before(change.Path)
		if err != nil {
			return 0, err
		}
		for _, line := range codeAmong(c.New, 1, len(c.New.Lines)) {
			if l := c.Link(line); !l.Found() || l.Edited {
				n++
			}
		}
		if n > 2*longestCut {
			return math.MaxInt, nil
		}
	}
	return n, nil
}
