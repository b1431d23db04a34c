package review

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// isRespelled reports whether an edit that loses and gains these terms is one of
// the usual ways to write the same thing otherwise.
func (e edit) isRespelled(lost, gained []compare.Term) bool {
	was := strings.TrimSpace(e.old.Code(e.Line))
	switch {
	case len(lost) == 0: // its error is checked now
		isCheck := func(t compare.Term) bool { return isOneOf(t, "if err = != nil") }
		return areAll(gained, isCheck) && slices.ContainsFunc(gained, func(t compare.Term) bool { return t.Text == "=" })
	case len(gained) == 0: // a name has lost the packages before it
		packages := strings.Join(lists.Map(lost, func(t compare.Term) string { return t.Text }), ".")
		_, name, found := strings.Cut(was, packages+".")
		return len(lost) > 1 && found && isCapitalised(name)
	}
	// A loop has stopped counting from zero by itself.
	isCounting := func(t compare.Term) bool {
		return isOneOf(t, "0 = < ++ len length size") || len(t.Text) == 1 && t.Kind == compare.Name
	}
	counted := strings.HasPrefix(was, "for") && strings.Contains(was, "++")
	return counted && !strings.Contains(e.file.Code(e.first), ";") && areAll(lost, isCounting) && areAll(gained, isPlainName)
}

// addsAParameter reports whether a function takes all that it took, and more.
func (e edit) addsAParameter(lost, gained []compare.Term) bool {
	was := strings.TrimSpace(e.old.Code(e.Line))
	if len(lost) > 0 || strings.TrimRight(was, ":{,") == was || !e.old.InSignature(e.Line) {
		return false
	}
	isParameter := func(t compare.Term) bool { return isPlainName(t) || isValue(t) || t.Text == "=" }
	return slices.ContainsFunc(gained, isPlainName) && areAll(gained, isParameter)
}

// swapsVariables reports whether variables that the change does away with have
// given way, one for one, to others that it brings in.
func (e edit) swapsVariables(lost, gained []compare.Term) bool {
	isVariableOf := func(own, other *compare.File) func(compare.Term) bool {
		return func(t compare.Term) bool {
			return isPlainName(t) && !isCapitalised(t.Text) && !own.Calls(t.Text) && own.Definitions(t.Text) > other.Definitions(t.Text)
		}
	}
	return len(lost) == len(gained) && !names(e.Entry.Body, lost) &&
		areAll(lost, isVariableOf(e.old, e.file)) && areAll(gained, isVariableOf(e.file, e.old))
}

// namesAValue reports whether a number or a string has given way to a constant
// from elsewhere, as 404 does to http.StatusNotFound. Around holds the terms that
// the change writes in the file, and would hold a constant of its own twice.
func namesAValue(lost, gained, around []compare.Term) bool {
	isLiteral := func(t compare.Term) bool { return isValue(t) && !isOneOf(t, "true false True False null nil None") }
	if len(lost) != 1 || !isLiteral(lost[0]) || len(gained) != 2 || !areAll(gained, isPlainName) {
		return false
	}
	constant := gained[1:]
	return isCapitalised(constant[0].Text) && !overlap(constant, without(around, constant))
}

func isCapitalised(name string) bool { return name != "" && unicode.IsUpper(rune(name[0])) }
