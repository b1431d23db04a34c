package snapshot

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/text/phrase"
)

// CoveredLine is a line with its history and the decisions recorded along it.
type CoveredLine struct {
	Number int
	trace.Trail
	// hits are sorted by step, so the latest decision comes first.
	Hits []Hit
}

// Hit is a decision that covers a line.
type Hit struct {
	Entry   *index.Entry
	InForce bool
	// commit carries the decision, and is empty if that is pending. step is
	// where in the trail the line was as the decision knew it.
	Commit    string
	Step      int
	Certainty anchor.Certainty
	// ranged is set if the decision names the line. A broad one names only a
	// folder or the like, and a guessed one was never told its files.
	Ranged, broad, Guessed bool
}

// Tracer returns the one tracer of this snapshot.
func (s *Snapshot) Tracer() *trace.Tracer {
	if s.tracer == nil {
		s.tracer = NewTracer(s.Session)
	}
	return s.tracer
}

// TracingFrom returns the same record, but traces the lines of another commit.
func (s *Snapshot) TracingFrom(commit string) *Snapshot {
	return &Snapshot{Session: detached(s.Session, commit), Index: s.Index, Past: s.Past, tracer: s.Tracer()}
}

// Cover traces lines of a file, and finds the decisions that cover each.
func (s *Snapshot) Cover(ctx context.Context, about Subject, lines []int, stepsOnly bool) ([]CoveredLine, error) {
	if len(lines) == 0 {
		return nil, nil
	}
	request := trace.Request{Commit: s.Refs.Head, Path: about.Path, Content: about.Content, Lines: lines, StepsOnly: stepsOnly}
	if !about.History {
		request.Since = max(s.Index.Horizon(), about.since)
	}
	trails, err := s.Tracer().Trace(ctx, request)
	if err != nil {
		return nil, err
	}
	c := coverer{Snapshot: s, request: request, lines: make([]CoveredLine, len(lines)), onCommit: map[string][]*index.Entry{}, places: map[[3]string]anchor.Place{}}
	for i, trail := range trails {
		c.lines[i] = CoveredLine{Number: lines[i], Trail: trail}
	}
	if err := c.alongTrails(ctx); err != nil {
		return nil, err
	}
	if err := c.onOlderLines(ctx); err != nil {
		return nil, err
	}
	if s.Options.Executable != "" && s.Tracer().WantsFilters(ctx) {
		s.StartJob(session.JobFilters)
	}
	c.pending(about)
	for i := range c.lines {
		c.lines[i].sift()
	}
	return c.lines, nil
}

type coverer struct {
	*Snapshot
	request  trace.Request
	lines    []CoveredLine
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
	c.lines[line].Hits = append(c.lines[line].Hits, Hit{
		Entry: e, InForce: e.Status(c.Now).InForce(), Commit: k.Commit, Step: step, Certainty: certainty,
		Ranged: place.Ranged, broad: place.Broad, Guessed: k.Record.Guessed,
	})
}

func (c *coverer) entriesOn(commit string) []*index.Entry {
	entries, known := c.onCommit[commit]
	if !known && commit != "" {
		entries = c.Index.OnCommit(commit)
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
	place, err = anchor.Find(ctx, c.Reader, k.Record.Anchors, k.Commit, path)
	if !place.Ranged && slices.Contains(c.Refs.Shallow, k.Commit) {
		place = anchor.Place{}
	}
	c.places[key] = place
	return place, err
}

// sift keeps the latest hit of each decision, and lets a decision that names
// the line displace those of its commit that only include it.
func (l *CoveredLine) sift() {
	slices.SortStableFunc(l.Hits, func(a, b Hit) int { return a.Step - b.Step })
	all := slices.Clone(l.Hits)
	seen := map[string]bool{}
	l.Hits = slices.DeleteFunc(l.Hits, func(h Hit) bool {
		displaced := (h.broad || h.Certainty == anchor.Unsure) && slices.ContainsFunc(all, func(other Hit) bool {
			return other.Commit == h.Commit && !other.broad && other.Certainty > anchor.Unsure
		})
		repeated := seen[h.Entry.ID]
		seen[h.Entry.ID] = repeated || !displaced
		return displaced || repeated
	})
}

// EditedSince names the latest edit to the line after h, if there was one.
func (l CoveredLine) EditedSince(h Hit) string {
	edits := slices.DeleteFunc(slices.Clone(l.Steps[:min(h.Step, len(l.Steps))]), func(step trace.Step) bool { return step.Change != trace.Edited })
	switch {
	case len(edits) == 0:
		return ""
	case edits[0].Commit == "":
		return "edited in the work tree since"
	case len(edits) == 1:
		return "edited in " + phrase.Short(edits[0].Commit) + " since"
	}
	return "edited in " + phrase.Short(edits[0].Commit) + " and " + phrase.Count(len(edits)-1, "earlier commit") + " since"
}

// InOrder lists the entries that cover any of the lines, those in force first.
func (s *Snapshot) InOrder(covered []CoveredLine) []*index.Entry {
	var entries []*index.Entry
	seen := map[string]bool{}
	for _, inForce := range []bool{true, false} {
		for _, line := range covered {
			for _, h := range line.Hits {
				if h.InForce == inForce && !seen[h.Entry.ID] {
					entries, seen[h.Entry.ID] = append(entries, h.Entry), true
				}
			}
		}
	}
	return entries
}

// Subject is what a query is about.
type Subject struct {
	session.Target
	// text holds the lines of a file. content is nil if they are a commit's.
	Text    []string
	Content []byte
	IsText  bool
	History bool
	// since, unless zero, is a time before which no decision matters.
	since int64
	// gone is set for a path that does not exist, and is no pattern.
	Gone bool
}

// NewTracer returns a tracer that keeps its results in the cache.
func NewTracer(s *session.Session) *trace.Tracer {
	options := trace.Options{CacheDir: s.Private("cache"), Config: s.Config, Replacements: map[string]string{}}
	for _, name := range s.Refs.Under("refs/replace/") {
		options.Replacements[name] = s.Refs.IDs[name]
	}
	return trace.New(compare.NewReader(s.Reader), options)
}
