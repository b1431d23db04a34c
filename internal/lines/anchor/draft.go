// Package anchor ties records to lines: it describes lines so that they can be
// found again, and finds them in the commit that now holds them.
package anchor

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// Draft collects the anchors of a record for one change.
type Draft struct {
	decision.Anchors
	samples map[string]excerpt // by path: the lines to take prints from
	keys    []uint64           // of every line in a span
	edited  bool
}

// AddPath anchors to a file or a folder, with no lines.
func (d *Draft) AddPath(path string) {
	if !slices.Contains(d.Paths(), path) {
		d.Files = append(d.Files, decision.File{Path: path})
	}
}

// AddChange anchors to what c did in a file. Names is as for [Change.Claimed].
func (d *Draft) AddChange(c *Change, path string, names func(path string) bool) error {
	lines, err := c.Claimed(path, names)
	if err != nil {
		return err
	}
	delta, err := c.Delta(path)
	if err != nil {
		return err
	}
	switch {
	case len(lines) <= MostLines && d.AddLines(path, delta, lines):
	case !hasText(delta, delta.Added()) && d.AddRemoval(path, delta.Removed()):
	default:
		d.AddPath(path)
	}
	return nil
}

// AddLines anchors to the sorted line numbers of the new side of delta. It
// reports false if they are all blank.
func (d *Draft) AddLines(path string, delta *source.Delta, lines []int) bool {
	spans := spansOf(lines, delta.Keys)
	for i, s := range spans {
		spans[i].Hash = source.Hash(delta.Keys[s.From-1 : s.To])
	}
	d.addSpans(path, delta, spans)
	return len(spans) > 0
}

// AddEdited is [Draft.AddLines] for lines that were edited since the decision.
func (d *Draft) AddEdited(path string, delta *source.Delta, lines []int) {
	spans := spansOf(lines, delta.Keys)
	for i := range spans {
		spans[i].Hash = alteredHash
		d.edited = true
	}
	d.addSpans(path, delta, spans)
}

func (d *Draft) addSpans(path string, delta *source.Delta, spans []decision.Span) {
	var lines []int
	for _, s := range spans {
		for line := s.From; line <= s.To; line++ {
			if key := delta.Keys[line-1]; key != 0 {
				lines = append(lines, line)
				d.keys = append(d.keys, key)
				d.Older = d.Older || !delta.Written()[line-1]
			}
		}
	}
	if len(lines) > 0 {
		d.add(decision.File{Path: path, Spans: spans}, delta.New, lines)
	}
}

// AddRemoval anchors to the deletion of lines with these texts, if there are any.
func (d *Draft) AddRemoval(path string, texts []string) bool {
	if len(texts) > 0 {
		d.add(decision.File{Path: path, Removal: true}, texts, lists.Range(1, len(texts)))
	}
	return len(texts) > 0
}

// add joins f to what is there of its path. Lines that exist outrank a removal.
func (d *Draft) add(f decision.File, text []string, lines []int) {
	i := slices.Index(d.Paths(), f.Path)
	switch {
	case i < 0:
		d.Files = append(d.Files, f)
	case len(d.Files[i].Spans) == 0:
		d.Files[i] = f
	case f.Removal:
		return
	default:
		d.Files[i].Spans = slices.Concat(d.Files[i].Spans, f.Spans)
		lines = slices.Concat(d.samples[f.Path].lines, lines)
	}
	if d.samples == nil {
		d.samples = map[string]excerpt{}
	}
	d.samples[f.Path] = excerpt{&compare.File{Path: f.Path, Lines: text}, lines}
}

// spansOf groups lines into runs that neither begin nor end with a blank line.
func spansOf(lines []int, keys []uint64) []decision.Span {
	var spans []decision.Span
	for _, line := range lines {
		if keys[line-1] == 0 {
			continue
		}
		if n := len(spans); n > 0 && !slices.ContainsFunc(keys[spans[n-1].To:line-1], func(key uint64) bool { return key != 0 }) {
			spans[n-1].To = line
		} else {
			spans = append(spans, decision.Span{From: line, To: line})
		}
	}
	return spans
}

// Note returns r with the drafted anchors, as the note of a commit that makes
// the change c holds it.
func (d *Draft) Note(c *Change, r decision.Record) (decision.Record, error) {
	r.Anchors = d.Anchors
	r.Files = slices.Clone(d.Files)
	share := max(1, min(printsPerFile, printsPerRecord/max(1, len(d.samples))))
	left := printsPerRecord
	identified := false
	for i, f := range r.Files {
		if e, sampled := d.samples[f.Path]; sampled {
			r.Files[i].Prints = Prints(e.file, e.lines, min(share, left))
			identified = identified || left > 0 && e.identifies()
			left -= len(r.Files[i].Prints)
		}
	}
	var err error
	if r.Older || !identified {
		r.Witness, err = c.Witness()
	}
	return d.fit(r), err
}
