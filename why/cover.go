package why

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/record/index"
)

// coveredLine is a line with its history and the decisions recorded along it.
type coveredLine struct {
	number int
	trace.Trail
	// hits are sorted by step, so the latest decision comes first.
	hits []hit
}

// hit is a decision that covers a line.
type hit struct {
	entry   *index.Entry
	inForce bool
	// commit carries the decision, and is empty if that is pending. step is
	// where in the trail the line was as the decision knew it.
	commit    string
	step      int
	certainty anchor.Certainty
	// ranged is set if the decision names the line. A broad one names only a
	// folder or the like, and a guessed one was never told its files.
	ranged, broad, guessed bool
}

func (s *session) tracer() *trace.Tracer {
	if s.lineage == nil {
		options := trace.Options{CacheDir: s.private("cache"), Config: s.config, Replacements: map[string]string{}}
		for _, name := range s.refs.Under("refs/replace/") {
			options.Replacements[name] = s.refs.IDs[name]
		}
		s.lineage = trace.New(compare.NewReader(s.reader), options)
	}
	return s.lineage
}

// cover traces lines of a file, and finds the decisions that cover each.
func (s *session) cover(ctx context.Context, about subject, lines []int, stepsOnly bool) ([]coveredLine, error) {
	if len(lines) == 0 {
		return nil, nil
	}
	request := trace.Request{Commit: s.refs.Head, Path: about.path, Content: about.content, Lines: lines, StepsOnly: stepsOnly}
	if !about.history {
		request.Since = max(s.ix.Horizon(), about.since)
	}
	trails, err := s.tracer().Trace(ctx, request)
	if err != nil {
		return nil, err
	}
	c := coverer{session: s, request: request, lines: make([]coveredLine, len(lines)), onCommit: map[string][]*index.Entry{}, places: map[[3]string]anchor.Place{}}
	for i, trail := range trails {
		c.lines[i] = coveredLine{number: lines[i], Trail: trail}
	}
	if err := c.alongTrails(ctx); err != nil {
		return nil, err
	}
	if err := c.onOlderLines(ctx); err != nil {
		return nil, err
	}
	if s.options.Executable != "" && s.tracer().WantsFilters(ctx) {
		s.background(jobFilters)
	}
	c.pending(about)
	for i := range c.lines {
		c.lines[i].sift()
	}
	return c.lines, nil
}

type coverer struct {
	*session
	request  trace.Request
	lines    []coveredLine
	onCommit map[string][]*index.Entry
	places   map[[3]string]anchor.Place // by id, commit and path
}

// alongTrails finds the decisions of the commits that changed the lines.
func (c *coverer) alongTrails(ctx context.Context) error {
	for i := range c.lines {
		for at, step := range c.lines[i].Steps {
			for _, e := range c.entriesOn(step.Commit) {
				k := copyOn(e, step.Commit)
				place, err := c.place(ctx, k, step.Path)
				if err != nil {
					return err
				}
				c.add(i, at, e, k, place, certaintyAt(place, step))
			}
		}
	}
	return nil
}

func certaintyAt(place anchor.Place, step trace.Step) (best anchor.Certainty) {
	for line := step.Line; line <= step.End; line++ {
		best = max(best, place.Lines[line])
	}
	return best
}

func (c *coverer) add(line, step int, e *index.Entry, k index.Copy, place anchor.Place, certainty anchor.Certainty) {
	if certainty == 0 {
		return
	}
	if !place.Ranged && k.Has(index.Squashed) {
		certainty = anchor.Unsure
	}
	c.lines[line].hits = append(c.lines[line].hits, hit{
		entry: e, inForce: e.Status(c.now).InForce(), commit: k.Commit, step: step, certainty: certainty,
		ranged: place.Ranged, broad: place.Broad, guessed: k.Record.Guessed,
	})
}

func (c *coverer) entriesOn(commit string) []*index.Entry {
	entries, known := c.onCommit[commit]
	if !known && commit != "" {
		entries = c.ix.OnCommit(commit)
		c.onCommit[commit] = entries
	}
	return entries
}

func copyOn(e *index.Entry, commit string) index.Copy {
	if i := slices.IndexFunc(e.Copies, func(k index.Copy) bool { return k.Commit == commit }); i >= 0 {
		return e.Copies[i]
	}
	return index.Copy{}
}

// place finds a copy's lines in a file of its commit. Where a shallow clone is
// cut off, every line seems new, so there only named lines count.
func (c *coverer) place(ctx context.Context, k index.Copy, path string) (place anchor.Place, err error) {
	key := [3]string{k.Record.ID, k.Commit, path}
	place, known := c.places[key]
	if known || k.Commit == "" || !anchor.Names(k.Record.Anchors, path) && !anchor.HasLines(k.Record.Anchors) {
		return place, nil
	}
	place, err = anchor.Find(ctx, c.reader, k.Record.Anchors, k.Commit, path)
	if !place.Ranged && slices.Contains(c.refs.Shallow, k.Commit) {
		place = anchor.Place{}
	}
	c.places[key] = place
	return place, err
}

// sift keeps the latest hit of each decision, and lets a decision that names
// the line displace those of its commit that only include it.
func (l *coveredLine) sift() {
	slices.SortStableFunc(l.hits, func(a, b hit) int { return a.step - b.step })
	all := slices.Clone(l.hits)
	seen := map[string]bool{}
	l.hits = slices.DeleteFunc(l.hits, func(h hit) bool {
		displaced := (h.broad || h.certainty == anchor.Unsure) && slices.ContainsFunc(all, func(other hit) bool {
			return other.commit == h.commit && !other.broad && other.certainty > anchor.Unsure
		})
		repeated := seen[h.entry.ID]
		seen[h.entry.ID] = repeated || !displaced
		return displaced || repeated
	})
}
