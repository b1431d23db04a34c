package transfer

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// mostFiles is how many files of a change are searched for lines by their prints.
const mostFiles = 300

// Evidence samples a change by the prints of its lines.
type Evidence struct {
	Files []decision.File
	// Base names the commit to which the change was made. It need not exist.
	Base string
	// Divisible is set if all the lines of one file will do, as when the work
	// was split among commits.
	Divisible bool
	// Movable is set if the lines may have left a file that is still there.
	Movable bool
}

// Proves reports whether content alone shows that c makes the sampled change.
//
// The change must add most of the lines, and they must be rare. Comments and
// imports count only if there is nothing else and the path is the same, and a
// line that other files have too counts as little as a brace.
func (e Evidence) Proves(ctx context.Context, c *anchor.Change) (bool, error) {
	var all []sighting
	for _, f := range e.Files {
		s, err := e.sight(c, f)
		if err != nil {
			return false, err
		}
		all = append(all, s)
	}
	if !e.convinces(all) {
		return false, nil
	}
	if err := demoteCommon(ctx, c, all); err != nil {
		return false, err
	}
	return e.convinces(all), nil
}

// A sighting is what a change has of the evidence from one file.
type sighting struct {
	sought int
	// rare lines prove something. Supporting ones are comments and imports.
	rare               []Line
	supporting, common int
	// A file that is elsewhere has another path. If it is whole, it must have all the lines.
	elsewhere, whole bool
	// doubtful is set where boilerplate is likely, and removal for deleted lines.
	doubtful, removal bool
}

func (s sighting) seen() int { return len(s.rare) + s.supporting + s.common }

func (s sighting) counts() bool {
	return !s.elsewhere || len(s.rare) > 0 && s.seen() > 1 && (!s.whole || s.seen() == s.sought)
}

func (e Evidence) convinces(all []sighting) bool {
	var sum sighting
	for _, s := range all {
		sum.sought += s.sought
		if !s.counts() {
			continue
		}
		if e.Divisible && len(s.rare) > 1 && s.seen() == s.sought {
			return true
		}
		sum.rare = append(sum.rare, s.rare...)
		sum.supporting += s.supporting
		sum.common += s.common
	}
	const enoughCommon = 3
	unseen := sum.sought - sum.seen()
	if len(sum.rare) == 0 {
		return unseen == 0 && (sum.supporting > 0 || sum.common >= enoughCommon)
	}
	return unseen < sum.seen() && unseen <= len(sum.rare)
}

// sight looks in the file itself or, if the change leaves no such file, in the
// one that has the most of its lines.
func (e Evidence) sight(c *anchor.Change, f decision.File) (sighting, error) {
	path, err := c.NewPath(f.Path)
	if err != nil {
		return sighting{}, err
	}
	best, err := sightIn(c, f, path)
	if err != nil || f.Removal {
		return best, err
	}
	own, err := c.Result(path)
	if err != nil || own.ID != "" && (!e.Movable || best.seen() > 0) {
		return best, err
	}
	for _, other := range c.Changes[:min(len(c.Changes), mostFiles)] {
		s, err := sightIn(c, f, other.Path)
		if err != nil {
			return s, err
		}
		if s.seen() > best.seen() {
			best = s
		}
	}
	best.elsewhere = true
	best.doubtful = true
	best.whole = true
	if c.Reader.Partial { // it would fetch the base
		return best, nil
	}
	existed, err := c.Reader.BlobIDs(e.Base, []string{f.Path})
	best.whole = existed[0] == ""
	return best, err
}

func sightIn(c *anchor.Change, f decision.File, path string) (sighting, error) {
	s := sighting{sought: len(f.Prints), removal: f.Removal}
	if !c.Touches(path) || path == exportfile.Path && path != f.Path {
		return s, nil
	}
	before, after, err := c.Sides(path)
	if err != nil {
		return s, err
	}
	if f.Removal {
		before, after = after, before
	}
	s.doubtful = before.ID == ""
	unseen := slices.Clone(f.Prints)
	had := source.Keys(before.Lines)
	for _, n := range anchor.Gains(before, after) {
		i := slices.Index(unseen, anchor.Print(after, n))
		if i < 0 {
			continue
		}
		unseen = slices.Delete(unseen, i, i+1)
		switch line := (Line{File: after, Number: n}); {
		case after.Weight(n) <= compare.Common || slices.Contains(had, source.Key(line.Text())):
			s.common++
		case line.Tells():
			s.rare = append(s.rare, line)
		default:
			s.supporting++
		}
	}
	return s, nil
}
