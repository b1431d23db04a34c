package review

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

// A part is what a decision did to a line: it wrote the whole of it, or else
// added some terms and removed others.
type part struct {
	whole          bool
	added, removed []compare.Term
}

// alters reports whether an edit that is more than restyling changes what was
// decided. Around holds the terms of all that the change writes in the file.
func (e edit) alters(decided part, around []compare.Term) bool {
	was, is := e.old.Terms(e.Line, e.Line), e.file.Terms(e.first, e.last)
	lost, gained := without(was, is), without(is, was)
	// Code that is split up, or given to a helper, still says what it said.
	missing := without(lost, around)
	reworked := !slices.ContainsFunc(missing, isWord)
	switch {
	case e.first > e.last:
		return true
	case e.kind == compare.Gone:
		return !reworked
	case len(lost)+len(gained) == 0:
		return true // it has come under a condition, or its parts have changed places
	case e.isRoutine(decided), e.isRespelled(lost, gained), e.addsAParameter(lost, gained), e.swapsVariables(lost, gained):
		return false
	case (isMild(was, lost, gained, reworked) || namesAValue(lost, gained, around)) && !names(e.Entry.Body, missing):
		return false
	case decided.whole:
		return true
	}
	// The rest of the line is not the decision's business.
	return overlap(lost, decided.added) || overlap(gained, decided.removed) || slices.ContainsFunc(gained, isCondition) || names(e.Entry.Body, lost)
}

// isMild reports whether a line that had some terms, and lost and gained others,
// keeps its values, its conditions and its calls.
func isMild(was, lost, gained []compare.Term, reworked bool) bool {
	isMessage := func(t compare.Term) bool { return t.Kind == compare.Word }
	switch {
	case reworked && slices.ContainsFunc(lost, isWord):
		return !slices.ContainsFunc(gained, isValue)
	case len(lost) == 0 && len(was) > 1 && areAll(slices.Concat(was, gained), isValue):
		return true // a list has grown
	case len(lost) == 0 && areAll(gained, isPlainName):
		return true // it is wrapped in a call, or passes more on
	}
	return areAll(slices.Concat(lost, gained), isMessage) && !areAll(was, isMessage)
}

func overlap(a, b []compare.Term) bool { return len(without(a, b)) < len(a) }

func areAll(terms []compare.Term, is func(compare.Term) bool) bool {
	return !slices.ContainsFunc(terms, func(t compare.Term) bool { return !is(t) })
}

func isPlainName(t compare.Term) bool {
	return t.Kind == compare.Name && !isCondition(t) && !isOneOf(t, "go defer synchronized volatile")
}

func isOneOf(t compare.Term, list string) bool { return slices.Contains(strings.Fields(list), t.Text) }

func isValue(t compare.Term) bool { return t.Kind == compare.Value }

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
	return t.Kind != compare.Word && isOneOf(t, "! && || not and or if unless")
}

// names reports whether a decision or one of its constraints speaks of any of terms.
func names(b decision.Body, terms []compare.Term) bool {
	said := stems(b.Text + " " + strings.Join(b.Constraints, " "))
	return slices.ContainsFunc(terms, func(t compare.Term) bool {
		own := significant(t.Text)
		return len(own) > 0 && !slices.ContainsFunc(own, func(stem string) bool { return !slices.Contains(said, stem) })
	})
}
