package pending

import (
	"maps"
	"slices"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/lines/symbol"
)

// Follow returns the lines of text, by number, that come from claimed lines.
//
// Nothing tells when uncommitted lines are thrown away, and what is written next
// may resemble them. So lines that are not all as they were must also stand in
// a definition of the same name, and most of a lapsed claim must be unedited.
func (c Claim) Follow(text []string) map[int]compare.Link {
	if len(c.Lines) == 0 {
		return nil
	}
	t := trail{Claim: c, links: compare.Match(c.snapshot(), text), found: map[int]compare.Link{}}
	c.linkSettings(text, t.links)
	for i, link := range t.links {
		if c.claims(link) {
			t.found[i+1] = link
		}
	}
	if len(t.found) > 0 && !c.Older && len(t.intact()) < len(c.Lines) {
		t.dropLookAlikes(text)
	}
	if c.Lapsed && 2*len(t.intact()) <= len(c.Lines) {
		return nil
	}
	return t.found
}

func (c Claim) claims(link compare.Link) bool {
	at, _ := slices.BinarySearch(c.Lines, link.From)
	return link.From > 0 && at < len(c.Lines) && c.Lines[at] <= link.To
}

// Unedited counts the claimed lines that text has as they were.
func (c Claim) Unedited(text []string) int {
	n := 0
	for _, link := range c.Follow(text) {
		if !link.Edited {
			n++
		}
	}
	return n
}

// trail is a claim, followed into a later text.
type trail struct {
	Claim
	// links holds one for each line of that text, and found those from claimed lines.
	links []compare.Link
	found map[int]compare.Link
}

// intact returns the lines of the snapshot that were found unedited.
func (t trail) intact() map[int]bool {
	lines := map[int]bool{}
	for _, link := range t.found {
		for line := link.From; line <= link.To && !link.Edited; line++ {
			lines[line] = true
		}
	}
	return lines
}

func (t trail) dropLookAlikes(text []string) {
	intact, now := t.intact(), symbol.Blocks(text, t.Path)
	for _, old := range symbol.Blocks(t.snapshot(), t.Path) {
		if !t.claims(compare.Link{From: old.From, To: old.To}) || t.movedWhole(old, intact) {
			continue
		}
		heirs := slices.DeleteFunc(slices.Clone(now), func(b symbol.Block) bool { return !t.continues(old, b) })
		maps.DeleteFunc(t.found, func(line int, link compare.Link) bool {
			return old.Holds(link.From) && !slices.ContainsFunc(heirs, func(b symbol.Block) bool { return b.Holds(line) })
		})
	}
}

// movedWhole reports whether nearly all that is claimed of a block's body is
// intact, as it is after a rename.
func (t trail) movedWhole(old symbol.Block, intact map[int]bool) bool {
	body := slices.DeleteFunc(slices.Clone(t.Lines), func(line int) bool { return line <= old.Header || line > old.To })
	all := t.distinctive(body)
	kept := t.distinctive(slices.DeleteFunc(body, func(line int) bool { return !intact[line] }))
	return kept > 0 && 10*kept >= 9*all
}

// continues reports whether b is the old block: it has its name, or one of the
// lines that it had before the claim.
func (t trail) continues(old, b symbol.Block) bool {
	return b.Name == old.Name || b.Depth == old.Depth && slices.ContainsFunc(t.links[b.From-1:b.To], func(link compare.Link) bool {
		return old.Holds(link.From) && !t.claims(link) && source.IsDistinctive(t.Line(link.From))
	})
}

// inBlock reports whether any of these lines of the snapshot is part of a definition.
func (c Claim) inBlock(lines []int) bool {
	return slices.ContainsFunc(symbol.Blocks(c.snapshot(), c.Path), func(b symbol.Block) bool { return slices.ContainsFunc(lines, b.Holds) })
}
