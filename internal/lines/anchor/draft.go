// Package anchor ties records to lines: it describes lines so that they can be
// found again, and finds them in the commit that now holds them.
package anchor

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/text/exportfile"
)

// Export is the path of the export, which is never the subject of a decision.
const Export = exportfile.Path

// These bounds keep a note pleasant to read.
const (
	printsPerFile    = 22
	printsPerRecord  = 66
	witnessFiles     = 3
	printsPerWitness = 6
)

// Draft collects the anchors of a record for one commit.
type Draft struct {
	decision.Anchors
	samples map[string][]string // by path: the lines to take prints from
	keys    []uint64            // of every line in a span
}

// AddPath anchors to a file or a folder, with no lines.
func (d *Draft) AddPath(path string) {
	if !slices.Contains(d.Paths(), path) {
		d.Files = append(d.Files, decision.File{Path: path})
	}
}

// AddChange anchors to whatever delta changed in a file.
func (d *Draft) AddChange(path string, delta *history.Delta) {
	if !d.AddLines(path, delta, delta.Added()) && !d.AddRemoval(path, delta.Removed()) {
		d.AddPath(path)
	}
}

// AddLines anchors to the sorted line numbers of the new side of delta. It
// reports false if they are all blank.
func (d *Draft) AddLines(path string, delta *history.Delta, lines []int) bool {
	spans := spansOf(lines, delta.Keys)
	if len(spans) == 0 {
		return false
	}
	var texts []string
	for i, s := range spans {
		spans[i].Hash = source.Hash(delta.Keys[s.From-1 : s.To])
		for at := s.From - 1; at < s.To; at++ {
			if delta.Keys[at] != 0 {
				texts, d.keys = append(texts, delta.New[at]), append(d.keys, delta.Keys[at])
				d.Older = d.Older || !delta.Written()[at]
			}
		}
	}
	d.add(decision.File{Path: path, Spans: spans}, texts)
	return true
}

// AddRemoval anchors to the deletion of lines with these texts, if there are any.
func (d *Draft) AddRemoval(path string, texts []string) bool {
	if len(texts) > 0 {
		d.add(decision.File{Path: path, Removal: true}, texts)
	}
	return len(texts) > 0
}

func (d *Draft) add(f decision.File, texts []string) {
	if d.samples == nil {
		d.samples = map[string][]string{}
	}
	d.samples[f.Path] = append(d.samples[f.Path], texts...)
	if i := slices.Index(d.Paths(), f.Path); i >= 0 {
		f.Spans = append(f.Spans, d.Files[i].Spans...)
		f.Removal = f.Removal && len(f.Spans) == 0
		d.Files[i] = f
	} else {
		d.Files = append(d.Files, f)
	}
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
// these changes holds it.
func (d *Draft) Note(reader *history.Reader, r decision.Record, changes []history.Change) (decision.Record, error) {
	r.Anchors = d.Anchors
	r.Files = slices.Clone(d.Files)
	share, left, weight := max(1, min(printsPerFile, printsPerRecord/max(1, len(d.samples)))), printsPerRecord, 0
	for i, f := range r.Files {
		texts := sample(d.samples[f.Path], min(share, left))
		r.Files[i].Prints, left, weight = prints(texts), left-len(texts), weight+weigh(texts)
	}
	var err error
	if r.Older || weight < enough {
		r.Witness, err = Witness(reader, changes)
	}
	return d.fit(r), err
}

// Witness samples a change, so that [Adopter] can recognise it in another commit.
func Witness(reader *history.Reader, changes []history.Change) ([]decision.File, error) {
	const maxRead = 20
	var files []decision.File
	for _, c := range changes[:min(len(changes), maxRead)] {
		if c.Path == Export || len(files) >= witnessFiles {
			continue
		}
		delta, err := reader.Delta(c)
		if err != nil {
			return nil, err
		}
		added, removed := gains(delta.Old, delta.New), gains(delta.New, delta.Old)
		if len(added) > 0 {
			files = append(files, decision.File{Path: c.Path, Prints: prints(sample(added, printsPerWitness))})
		}
		if len(removed) > 0 && weigh(added) < enough {
			files = append(files, decision.File{Path: c.Path, Removal: true, Prints: prints(sample(removed, printsPerWitness))})
		}
	}
	return files, nil
}

// sample picks at most n of texts, evenly spread, and distinctive if any are.
func sample(texts []string, n int) []string {
	if own := slices.DeleteFunc(slices.Clone(texts), func(t string) bool { return !source.IsDistinctive(t) }); len(own) > 0 {
		texts = own
	}
	if len(texts) <= n {
		return texts
	}
	picked := make([]string, n)
	for i := range picked {
		picked[i] = texts[i*(len(texts)-1)/max(1, n-1)]
	}
	return picked
}

func prints(texts []string) []string {
	var all []string
	for _, text := range texts {
		all = append(all, source.Print(source.Key(text)))
	}
	slices.Sort(all)
	return slices.Compact(all)
}
