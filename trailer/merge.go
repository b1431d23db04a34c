package trailer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
)

// Merge joins two copies of one record on one commit. The better body wins
// (see [CompareBodies]) and the anchors merge as a set, except that abridged
// anchors give way to full ones, and any to those that were put in their place.
// The order of merges makes no difference.
func Merge(a, b decision.Record) decision.Record {
	if CompareBodies(a, b) < 0 {
		a, b = b, a
	}
	if a.Raw != "" {
		return a
	}
	a.ID = cmp.Or(a.ID, b.ID)
	kept := a.Placement.Kept || b.Placement.Kept
	switch c := cmp.Compare(standing(a.Placement), standing(b.Placement)); {
	case c < 0:
		a.Anchors, a.Placement = canonical(b.Anchors), b.Placement
	case c > 0:
		a.Anchors = canonical(a.Anchors)
	default:
		a.Anchors = mergeAnchors(a.Anchors, b.Anchors)
	}
	a.Placement.Kept = kept
	return a
}

// standing ranks the later revision first, and within one a record that is about its commit.
func standing(p decision.Placement) int {
	if p.Elsewhere {
		return 2 * p.Revision
	}
	return 2*p.Revision + 1
}

// CompareBodies is positive if the body of a wins over that of b: by the newer
// format version, then the higher revision, then the longer text, then the
// text that sorts last.
func CompareBodies(a, b decision.Record) int {
	if c := cmp.Or(cmp.Compare(a.Version, b.Version), cmp.Compare(a.Revision, b.Revision)); c != 0 {
		return c
	}
	if a.Text == b.Text && a.Because == b.Because && slices.Equal(a.Rejected, b.Rejected) && slices.Equal(a.Constraints, b.Constraints) {
		a.Body, b.Body = withoutProse(a.Body), withoutProse(b.Body) // it would be written alike
	}
	x := Format(decision.Record{Body: a.Body, Raw: a.Raw})
	y := Format(decision.Record{Body: b.Body, Raw: b.Raw})
	return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(x, y))
}

func withoutProse(b decision.Body) decision.Body {
	b.Text, b.Because, b.Rejected, b.Constraints = "", "", nil, nil
	return b
}

func mergeAnchors(a, b decision.Anchors) decision.Anchors {
	witness := slices.Concat(a.Witness, b.Witness)
	guessed, older := a.Guessed || b.Guessed, a.Older || b.Older
	switch c := cmp.Compare(detail(a), detail(b)); {
	case c < 0:
		a = b
	case c == 0:
		a.Files, a.Globs = slices.Concat(a.Files, b.Files), slices.Concat(a.Globs, b.Globs)
		a.Abridged = max(a.Abridged, b.Abridged)
	}
	a.Witness, a.Guessed, a.Older = witness, guessed, older
	return canonical(a)
}

// detail ranks anchors by how much they say.
func detail(a decision.Anchors) int {
	switch {
	case a.Abridged != "":
		return 1
	case len(a.Files)+len(a.Globs) > 0:
		return 2
	}
	return 0
}
