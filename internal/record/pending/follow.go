package pending

import (
	"cmp"
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/lines/transfer"
)

// source returns the claimed lines that the snapshot has, which may be damaged.
func (c Claim) source(base string) transfer.Source {
	s := transfer.Source{Commit: base}
	for _, n := range c.Lines {
		if file := c.snapshot(); 0 < n && n <= len(file.Lines) && !source.IsBlank(file.Lines[n-1]) {
			_, edited := slices.BinarySearch(c.Edited, n)
			s.Lines = append(s.Lines, transfer.Line{File: file, Number: n, Edited: edited})
		}
	}
	return s
}

// believed returns the landings that are more than a resemblance. Nothing tells
// when uncommitted lines are thrown away, and what is written next may be like them.
func (c Claim) believed(s transfer.Source, landed transfer.Result) transfer.Result {
	if !c.Older {
		landed = landed.WithoutLookAlikes(s)
	}
	if c.Lapsed && 2*countIntact(s, landed) <= len(s.Lines) {
		return nil
	}
	return landed
}

// withoutStandIns leaves out the edited lines whose originals are set aside, and
// so yet to come. Such a line is an older draft, or a look-alike.
func withoutStandIns(landed transfer.Result, aside func(transfer.Line) bool) transfer.Result {
	return landed.Where(func(l transfer.Landing) bool { return l.IsIntact() || !aside(l.From) })
}

func countIntact(s transfer.Source, landed transfer.Result) int {
	return len(s.Lines) - len(landed.Where(transfer.Landing.IsIntact).Missing(s))
}

func (c Claim) into(file *compare.File) transfer.Result {
	s := c.source("")
	return c.believed(s, s.Into(file))
}

// Follow returns the lines of text, by number, that come from claimed lines.
func (c Claim) Follow(ctx context.Context, reader *anchor.Reader, text []string) (map[int]compare.Link, error) {
	file := &compare.File{Path: c.Path, Lines: text}
	landed := c.into(file)
	if !landed.Has(func(l transfer.Landing) bool { return l.Changed }) {
		return linksOf(landed), nil
	}
	aside, err := c.setAside(ctx, reader, file)
	return linksOf(withoutStandIns(landed, aside)), err
}

// linksIn is [Claim.Follow] by the text alone, whatever is set aside.
func (c Claim) linksIn(text []string) map[int]compare.Link {
	return linksOf(c.into(&compare.File{Path: c.Path, Lines: text}))
}

func linksOf(landed transfer.Result) map[int]compare.Link {
	links := map[int]compare.Link{}
	for _, l := range landed {
		link := links[l.To.Number]
		links[l.To.Number] = compare.Link{From: cmp.Or(link.From, l.From.Number), To: l.From.Number, Edited: link.Edited || l.To.Edited}
	}
	return links
}

// Unedited counts the claimed lines that text has as they were. Blank lines
// count as it has the others.
func (c Claim) Unedited(text []string) int {
	s := c.source("")
	return countIntact(s, c.into(&compare.File{Path: c.Path, Lines: text})) * len(c.Lines) / max(1, len(s.Lines))
}

// telling returns the lines by which a claim is best recognised: its code or,
// failing that, its comments, or else all.
func telling(lines []transfer.Line) []transfer.Line {
	says := func(l transfer.Line) bool { return source.IsDistinctive(l.Text()) }
	for _, tells := range []func(transfer.Line) bool{transfer.Line.Tells, says} {
		if slices.ContainsFunc(lines, tells) {
			return slices.DeleteFunc(slices.Clone(lines), func(l transfer.Line) bool { return !tells(l) })
		}
	}
	return lines
}
