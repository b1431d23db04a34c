package compare

import (
	"slices"
	"strings"
)

// longestBody is how many lines of a block speak for its header.
const longestBody = 24

// A profile is what a line is compared by.
type profile struct {
	line, statement, body *bag
	// words are those of the line, in order, after any "} else". Name is what it defines.
	words, name []token
	// end is the last line of the statement.
	end int
	// inner lists the first lines of the block that it heads, if any: only the
	// distinctive ones if there are such, and then hasOwnBody is set.
	inner      []int
	hasOwnBody bool
	// parent is the header of the block that the line is in. Previous and next
	// are the lines on either side at its own level, or nowhere.
	parent, previous, next int
}

// profiles makes the profiles of one side, each when it is first needed.
type profiles struct {
	*outline
	vocabulary vocabulary
	known      map[int]*profile
}

func (ps profiles) of(i int) *profile {
	if p := ps.known[i]; p != nil {
		return p
	}
	p := &profile{
		line: ps.vocabulary.bag(ps.outline, i), end: ps.statementEnd(i),
		parent: ps.parent(i), previous: ps.sibling(i, -1), next: ps.sibling(i, 1),
	}
	if p.statement = p.line; p.end > i {
		p.statement = ps.vocabulary.bag(ps.outline, interval(i, p.end)...)
	}
	p.inner = slices.DeleteFunc(ps.body(i, longestBody), func(j int) bool { return j <= p.end })
	if own := slices.DeleteFunc(slices.Clone(p.inner), func(j int) bool { return !ps.at(j).distinctive }); len(own) > 0 {
		p.inner, p.hasOwnBody = own, true
	}
	p.body = ps.vocabulary.bag(ps.outline, p.inner...)
	p.words = wordsOf(strings.TrimPrefix(strings.TrimLeft(ps.at(i).text, "} "), "else "))
	if p.isHeader() {
		p.name = nameOf(ps.at(i).text)
	}
	ps.known[i] = p
	return p
}

func (p *profile) isHeader() bool { return len(p.inner) > 0 && len(p.words) > 0 }

// likeness says, from 0 to 1, how alike two lines that are not equal read.
func (p *profile) likeness(other *profile) float64 {
	likeness := max(p.line.likeness(other.line), p.statement.likeness(other.statement))
	if p.opens(other) || other.opens(p) {
		likeness = max(likeness, openingLikeness)
	}
	return likeness * editedShare
}

// isSameKind reports whether two lines head blocks, and begin with the same word.
func (p *profile) isSameKind(other *profile) bool {
	return p.isHeader() && other.isHeader() && p.words[0] == other.words[0]
}

// isRecast reports whether only one of two lines heads a block, or only one
// heads a definition.
func (p *profile) isRecast(other *profile) bool {
	return p.isHeader() != other.isHeader() || (p.name == nil) != (other.name == nil)
}

// opens reports whether p is a header that other has on one line with its
// body, as "if (done) {" is to "if (done) return;".
func (p *profile) opens(other *profile) bool {
	return p.isHeader() && !other.isHeader() && 1 < len(p.words) && len(p.words) < len(other.words) &&
		slices.Equal(p.words, other.words[:len(p.words)])
}
