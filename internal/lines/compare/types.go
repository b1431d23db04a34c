package compare

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

const (
	definingWords = "def func fn fun function sub class struct enum interface trait type impl module"
	// operatorWords can stand beside a name without being its type.
	operatorWords = "return new throw throws else case default if for in is as not and or await yield go defer goto range " +
		"delete sizeof instanceof assert break continue switch select func import package extends implements " +
		"synchronized volatile transient"
	builtinTypes = "int str bool float bytes list dict set tuple type object string number boolean any unknown void " +
		"usize isize u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 char t typing cabc"
)

// withoutTypes drops the types that a piece of code declares. InHeader is set if
// it is part of the header of a definition.
func withoutTypes(all []lexeme, name string, inHeader bool) []lexeme {
	if slices.ContainsFunc(all, func(l lexeme) bool { return l.is("TypeVar TypeAlias ParamSpec") }) {
		return nil
	}
	switch extension := strings.TrimPrefix(path.Ext(name), "."); {
	case hasWord("py pyi js jsx mjs ts tsx mts cts vue svelte rs kt kts swift scala zig", extension):
		return withoutAnnotations(withoutTypeArguments(all), inHeader)
	case hasWord("c h cc cpp cxx hpp hh cs java dart groovy php", extension):
		return withoutLeadingTypes(withoutConversions(withoutTypeArguments(all)))
	case extension == "go":
		return withoutTrailingTypes(all)
	}
	return all
}

// withoutTypeArguments drops the "<K, V>" of "Map<K, V>".
func withoutTypeArguments(all []lexeme) []lexeme {
	for i := 0; i+1 < len(all); i++ {
		if !all[i+1].is("<") || !isCapitalised(all[i]) && !all[i].is("::") {
			continue
		}
		end := groupEnd(all, i+2, "> ; = && ||")
		if lexemeAt(all, end).is(">") {
			all = slices.Delete(all, i+1, end+1)
		}
	}
	return all
}

// withoutAnnotations drops each ": T", "-> T" and "as T".
func withoutAnnotations(all []lexeme, inHeader bool) []lexeme {
	for i := 1; i < len(all); i++ {
		if !all[i].is(": -> as") {
			continue
		}
		end := groupEnd(all, i+1, "= , ; : { =>")
		if isAnnotation(all, i, end, inHeader) {
			all = slices.Delete(all, i, end)
			i--
		}
	}
	return all
}

// isAnnotation tells the type from all[at+1] up to all[end] from a value, as in "mode: FAST,".
func isAnnotation(all []lexeme, at, end int, inHeader bool) bool {
	first, after := lexemeAt(all, at+1), lexemeAt(all, end)
	switch {
	case end == at+1:
		return false
	case all[at].is("->"):
		return lexemeAt(all, at-1).is(")")
	case all[at].is("as"):
		return first.is(builtinTypes+" const") || isCapitalised(first)
	case !all[at-1].isName() && !all[at-1].is(") ?") || isControlWord(all[0].text) || all[0].is("default"):
		return false
	case inHeader || after.is("= =>"):
		return true
	}
	isValue := func(l lexeme) bool { return l.kind == numberLexeme || l.is("( True False") }
	if slices.ContainsFunc(all[at:end], isValue) {
		return false
	}
	standsAlone := end == len(all) || after.is(";")
	return first.is(builtinTypes) || standsAlone && isCapitalised(first) && !lexemeAt(all, at+2).is(". ::")
}

// withoutConversions drops the "(long)" of "(long) count".
func withoutConversions(all []lexeme) []lexeme {
	for i := len(all) - 4; i >= 0; i-- {
		isType := all[i+1].is("int long short byte char float double") || isCapitalised(all[i+1])
		isCall := isPlainName(lexemeAt(all, i-1)) || lexemeAt(all, i-1).is("if switch")
		if all[i].is("(") && isType && all[i+2].is(")") && !isCall && (all[i+3].kind != markLexeme || all[i+3].is("(")) {
			all = slices.Delete(all, i, i+3)
			i = min(i, len(all)-3)
		}
	}
	return all
}

// withoutLeadingTypes drops the "int" of "int count".
func withoutLeadingTypes(all []lexeme) []lexeme {
	for i := len(all) - 2; i >= 0; i-- {
		next := i + 1
		for lexemeAt(all, next).is("[ ] $") {
			next++
		}
		isIndex := next == i+2 && all[i+1].is("[")
		if isPlainName(all[i]) && isPlainName(lexemeAt(all, next)) && !isIndex {
			all = slices.Delete(all, i, next)
		}
	}
	return all
}

// withoutTrailingTypes drops the "int" of "count int", and of "func() int {".
func withoutTrailingTypes(all []lexeme) []lexeme {
	for i := 0; i+1 < len(all); i++ {
		first := all[i+1]
		declares := isPlainName(all[i]) && !all[i].is("var const type") && (isPlainName(first) || first.is("[") && lexemeAt(all, i+2).is("]"))
		returns := all[0].is("func") && all[i].is(")") && isPlainName(first) && !lexemeAt(all, i+2).is("(")
		if declares || returns {
			all = slices.Delete(all, i+1, groupEnd(all, i+1, "= , ; {"))
		}
	}
	return all
}

func isPlainName(l lexeme) bool { return l.isName() && !l.is(operatorWords) }

// isCapitalised is false for a name all in capitals, which is a constant.
func isCapitalised(l lexeme) bool {
	return l.isName() && unicode.IsUpper(rune(l.text[0])) && (len(l.text) == 1 || l.text != strings.ToUpper(l.text))
}
