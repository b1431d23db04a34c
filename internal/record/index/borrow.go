package index

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/trailer"
)

// Sources returns the copies that c may have been rewritten from. They are the
// stranded ones, and for a copy without a note also the noted ones that count:
// a branch can be squashed, and be merged all the same.
func (e *Entry) Sources(c Copy) []Copy {
	return slices.DeleteFunc(slices.Clone(e.all), func(other Copy) bool {
		isAlike := other.Record.Placement == c.Record.Placement
		return !isAlike || !other.stranded() && (c.Has(InNote|Adopted) || !other.Has(InNote))
	})
}

// borrow completes what a commit's trailers say from the notes of the commits
// that it was rewritten from.
func (c *Copy) borrow(sources []Copy) {
	r := &c.Record
	if r.Raw != "" || c.Has(Queued) {
		return
	}
	vague := anchor.IsVague(r.Anchors)
	edited := slices.DeleteFunc(slices.Clone(sources), func(old Copy) bool { return !slices.ContainsFunc(old.Record.Files, hasEditedLines) })
	for _, old := range append(edited, sources...) { // the first lends its prints, and edited lines are the later ones
		lent := old.Record.Anchors
		if vague {
			lent.Files = withoutOlderPrints(r.Files, lent.Files)
		} else {
			lent = decision.Anchors{Files: printsFor(r.Files, lent.Files)}
		}
		*r = trailer.Merge(*r, decision.Record{ID: r.ID, Body: r.Body, Anchors: lent, Placement: r.Placement})
	}
}

// Complete returns r, which short or abridged trailers hold, with what the notes
// of rewritten commits say of it.
func (e *Entry) Complete(r decision.Record) decision.Record {
	c := Copy{Record: r}
	c.borrow(e.Sources(c))
	if r.Raw == "" && e.Raw == "" && len(e.all) > 0 {
		c.Record.Body = e.Body
	}
	return c.Record
}

func hasEditedLines(f decision.File) bool { return slices.ContainsFunc(f.Spans, anchor.IsEdited) }

// withoutOlderPrints returns lent, less the prints from before the edits that own
// has. With them, a range that has since moved would pass for other lines.
func withoutOlderPrints(own, lent []decision.File) []decision.File {
	return lists.Map(lent, func(f decision.File) decision.File {
		isLater := func(other decision.File) bool { return other.Path == f.Path && hasEditedLines(other) }
		if !hasEditedLines(f) && slices.ContainsFunc(own, isLater) {
			f.Prints = nil
		}
		return f
	})
}

// printsFor returns those of own that lack prints, with the prints in lent.
func printsFor(own, lent []decision.File) []decision.File {
	var files []decision.File
	for _, f := range own {
		for _, other := range lent {
			if other.Path == f.Path && other.Removal == f.Removal && len(f.Prints) == 0 {
				f.Prints = other.Prints
				if hasEditedLines(other) {
					f.Spans = other.Spans // they say which of the prints are of edited lines
				}
				files = append(files, f)
			}
		}
	}
	return files
}
