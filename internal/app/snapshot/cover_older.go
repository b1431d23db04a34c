package snapshot

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// olderAnchor is a decision's lines in one file of its commit.
type olderAnchor struct {
	entry *index.Entry
	copy  index.Copy
	path  string
	place anchor.Place
}

// position names a line by a commit that changed it.
type position struct {
	commit, path string
	line         int
}

// stop is a step of one of the lines being covered.
type stop struct{ line, step int }

// onOlderLines finds the decisions about lines that their own commits did not write.
func (c *coverer) onOlderLines(ctx context.Context) error {
	anchors, err := c.olderAnchors(ctx)
	if len(anchors) == 0 || err != nil {
		return err
	}
	if err := c.crossHorizon(ctx, anchors); err != nil {
		return err
	}
	stops, texts := map[position][]stop{}, wording{}
	for i, line := range c.lines {
		for at, step := range line.Steps {
			texts.add(step)
			for n := step.Line; n <= step.End; n++ {
				p := position{step.Commit, step.Path, n}
				stops[p] = append(stops[p], stop{i, at})
			}
		}
	}
	for _, a := range anchors {
		if err := c.meet(ctx, a, stops, texts); err != nil {
			return err
		}
	}
	return nil
}

// olderAnchors returns those in any file that the lines have been in.
func (c *coverer) olderAnchors(ctx context.Context) (anchors []olderAnchor, err error) {
	paths := []string{c.request.Path}
	for _, line := range c.lines {
		for _, step := range line.Steps {
			paths = lists.AddOnce(paths, step.Path)
		}
	}
	for _, e := range c.Entries(slices.DeleteFunc(c.About(paths), func(ref index.Ref) bool { return !ref.Older })) {
		for _, k := range e.Copies {
			for _, path := range olderPaths(k) {
				if !slices.Contains(paths, path) && !slices.Contains(paths, c.Index.Current(k, path)) {
					continue
				}
				place, err := c.place(ctx, k, path)
				if err != nil {
					return nil, err
				}
				anchors = append(anchors, olderAnchor{e, k, path, place})
			}
		}
	}
	return anchors, nil
}

func olderPaths(k index.Copy) []string {
	if !k.MayNameOlder() {
		return nil
	}
	if k.Has(index.OnMerge) {
		return k.Paths()
	}
	files := slices.DeleteFunc(slices.Clone(k.Record.Files), func(f decision.File) bool { return len(f.Spans) == 0 })
	return decision.Anchors{Files: files}.Paths()
}

// crossHorizon takes the trails that end at the horizon one step further, if
// their line then read as one of the anchors' lines does.
func (c *coverer) crossHorizon(ctx context.Context, anchors []olderAnchor) error {
	named := wording{}
	for _, a := range anchors {
		for n := range a.place.Lines {
			named[a.place.Delta.Keys[n-1]] = true
		}
	}
	request, horizon := c.request, c.request.Since
	request.Lines, request.Since, request.StepsOnly = nil, 0, true
	request.Enough = func(step trace.Step) bool { return step.Commit != "" && step.Time < horizon }
	var cut []*CoveredLine
	for i, line := range c.lines {
		if last := line.Steps[len(line.Steps)-1]; last.Change == trace.Older && (!isVerbatim(last) || named[source.Key(last.Text)]) {
			request.Lines, cut = append(request.Lines, line.Number), append(cut, &c.lines[i])
		}
	}
	trails, err := c.Tracer().Trace(ctx, request)
	for i, trail := range trails {
		cut[i].Steps = trail.Steps
	}
	return err
}

// meet adds a's decision to the lines whose trails pass the last change to one of its own.
func (c *coverer) meet(ctx context.Context, a olderAnchor, stops map[position][]stop, texts wording) error {
	lines := slices.DeleteFunc(a.place.Lines.Numbers(), func(n int) bool { return !texts.mayHold(a.place.Delta.Keys[n-1]) })
	trails, err := c.Tracer().Trace(ctx, trace.Request{
		Commit: a.copy.Commit, Path: a.path, Lines: lines, StepsOnly: true, Enough: func(trace.Step) bool { return true },
	})
	for i, trail := range trails {
		last := trail.Steps[0]
		for _, at := range stops[position{last.Commit, last.Path, last.Line}] {
			c.add(at.line, at.step, a.entry, a.copy, a.place, a.place.Lines[lines[i]])
		}
	}
	return err
}

// wording is a set of the [source.Key] of lines. It spares the tracing of
// lines that cannot be the same, because they never read the same.
type wording map[uint64]bool

// anyText is in a wording that was given a step without its line's exact text.
const anyText = 1

func (w wording) add(step trace.Step) {
	if w[source.Key(step.Text)] = true; !isVerbatim(step) {
		w[anyText] = true
	}
}

func (w wording) mayHold(key uint64) bool { return w[key] || w[anyText] }

// isVerbatim reports whether the text of step is one whole line.
func isVerbatim(step trace.Step) bool {
	return step.End == step.Line && len(step.Text) < trace.LongText
}
