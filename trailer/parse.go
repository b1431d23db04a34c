package trailer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
)

// Parsed is what a message or a note holds.
type Parsed struct {
	Records []decision.Record
	// Problems says what was skipped, and why.
	Problems []error
	// Rest holds the paragraphs of a note that are not part of any record,
	// skipped records included, so that whoever rewrites it can keep them.
	Rest []string
}

// ParseMessage finds the records anywhere in a commit message. A paragraph of
// prose that merely begins with "Why:" is none.
func ParseMessage(message string) Parsed {
	var p Parsed
	if !mentionsWhy(message) {
		return p
	}
	all := paragraphs(message)
	for i, lines := range all {
		found := entries(lines)
		if i > 0 && i == len(all)-1 && isTrailerBlock(lines) || slices.ContainsFunc(found, func(e entry) bool { return e.ours && !e.opens() }) {
			p.read(found)
		}
	}
	p.Rest = nil
	return p
}

// ParseNote reads the text of a note, where every "Why:" opens a record.
func ParseNote(note string) Parsed {
	var p Parsed
	for _, lines := range paragraphs(note) {
		if found := entries(lines); isShredded(lines, found) {
			p.Problems, p.Rest = append(p.Problems, errShredded), append(p.Rest, rawText(found))
		} else {
			p.read(found)
		}
	}
	return p
}

var errShredded = errors.New(`skipped records whose lines a cat_sort_uniq merge has sorted: "git log -p refs/notes/why" shows them as they were`)

// isShredded reports whether the lines of a paragraph were sorted, which parts
// every "Why:" from its keys. Alone it would cover all that its commit changed.
func isShredded(lines []string, found []entry) bool {
	first := slices.IndexFunc(found, entry.opens)
	return first > 0 && slices.IsSorted(lines) && slices.ContainsFunc(found[:first], func(e entry) bool { return e.key == "Id" })
}

// mentionsWhy lets most messages of a history pass without being split.
func mentionsWhy(message string) bool {
	for line := range strings.Lines(message) {
		if _, _, ok := cutWhyKey(strings.TrimLeft(line, " \t\ufeff")); ok {
			return true
		}
	}
	return false
}

// read takes the records of one paragraph. It reorders all.
func (p *Parsed) read(all []entry) {
	var rest []entry
	var groups [][]entry
	kept := all[:0]
	for _, e := range all {
		switch {
		case e.opens():
			kept = append(kept, e)
			groups = append(groups, kept[len(kept)-1:])
		case e.ours && len(groups) > 0:
			kept = append(kept, e)
			groups[len(groups)-1] = kept[len(kept)-len(groups[len(groups)-1])-1:]
		default:
			rest = append(rest, e)
		}
	}
	if len(rest) > 0 {
		p.Rest = append(p.Rest, rawText(rest))
	}
	for _, group := range groups {
		if r, err := parseRecord(group); err != nil {
			p.Problems = append(p.Problems, fmt.Errorf("skipped the record %.40q: %w", r.Text, err))
			p.Rest = append(p.Rest, rawText(group))
		} else {
			p.Records = append(p.Records, r)
		}
	}
}

func rawText(all []entry) string {
	var b strings.Builder
	for _, e := range all {
		for _, line := range e.raw {
			b.WriteString(line[e.indent:])
			b.WriteByte('\n')
		}
	}
	return b.String()
}
