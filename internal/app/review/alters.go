package review

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// alters reports whether an edit that is more than restyling changes what was
// decided. Written holds the terms that the decision brought to the line, if it
// did not write all of it.
func (e edit) alters(written []compare.Term) bool {
	was, is := e.old.Terms(e.Line, e.Line), e.file.Terms(e.first, e.last)
	lost, gained := without(was, is), without(is, was)
	switch {
	case len(was) == 0:
		return e.kind == compare.Gone && e.first > e.last // a comment, deleted
	case e.kind == compare.Gone:
		// Unless it was rewritten in its place, with all that it said.
		return e.first > e.last || slices.ContainsFunc(lost, isWord)
	case e.isRoutine(written):
		return false
	case len(written) == 0:
		return true
	}
	// The decision changed a part of this line, and the rest is not its business.
	return len(without(written, lost)) < len(written) || slices.ContainsFunc(gained, isCondition) || names(e.Entry.Body, lost)
}

// without takes one of terms away for each of others.
func without(terms, others []compare.Term) []compare.Term {
	count := map[string]int{}
	for _, t := range others {
		count[t.Key()]++
	}
	return slices.DeleteFunc(slices.Clone(terms), func(t compare.Term) bool {
		count[t.Key()]--
		return count[t.Key()] >= 0
	})
}

func isWord(t compare.Term) bool { return t.Kind != compare.Operator }

func isCondition(t compare.Term) bool {
	return t.Kind != compare.Word && slices.Contains([]string{"!", "&&", "||", "not", "and", "or", "if", "unless"}, t.Text)
}

// names reports whether a decision or one of its constraints speaks of any of terms.
func names(b decision.Body, terms []compare.Term) bool {
	said := stems(b.Text + " " + strings.Join(b.Constraints, " "))
	return slices.ContainsFunc(terms, func(t compare.Term) bool {
		own := significant(t.Text)
		return len(own) > 0 && !slices.ContainsFunc(own, func(stem string) bool { return !slices.Contains(said, stem) })
	})
}
