package compare

import (
	"path"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/pattern"
)

// A Term is a piece of a line that bears on what the line does.
type Term struct {
	Text string
	Kind TermKind
}

// TermKind says what a [Term] is.
type TermKind int

// The kinds of term.
const (
	Name TermKind = iota
	// A Value is a number, a constant such as true, or a short string.
	Value
	// A Word is part of a sentence in a string or a document.
	Word
	Operator
)

const (
	// styleWords declare, qualify or convert, and change no result.
	styleWords = "var let const final static val auto mut ref dyn pub crate public private protected internal export readonly " +
		"inline override function def fn func self this then do else " +
		"_ gettext ngettext N_ tr i18n format Sprintf str String to_string to_owned into toString"
	styleMarks = ", ; . : :: -> => \\ $ & ' \" ` [ ] { } ( )"
	constants  = "true false null nil none undefined"
)

var placeholder = pattern.Lazy(`[$#]?\{([A-Za-z_][\w.]*(?:\([\w., ]*\)|\[\w+\])?|\d)?(?:[!:][^{}]*)?\}|%(?:\((\w+)\))?[-+\d.]*[sdrvqf]|\$([A-Za-z_]\w*)`)

// timeFormat looks like placeholders, but is a value: its order is what it says.
var timeFormat = pattern.Lazy(`%[YymbBHM].?%[YymdbBMS]|%d.?%[mbB]`)

// Terms returns what the lines from first through last say, without their style.
func (f *File) Terms(first, last int) []Term {
	if first > last {
		return nil
	}
	var code strings.Builder
	for line := first; line <= last; line++ {
		text := f.Code(line)
		code.WriteString(text[:min(len(text), longestLine)] + " ")
	}
	if isProse(f.Path) {
		return sentence(code.String())
	}
	if hasWord(".yml .yaml", path.Ext(f.Path)) { // where quotes are optional
		return termsOf(lex(strings.NewReplacer(`"`, "", "'", "").Replace(code.String())))
	}
	return termsOf(withoutCasts(withoutTypes(lex(code.String()), f.Path, f.InSignature(first))))
}

// withoutCasts drops the "cast(T," of "typing.cast(T, value)".
func withoutCasts(all []lexeme) []lexeme {
	for i := 0; i+1 < len(all); i++ {
		if !all[i].is("cast") || !all[i+1].is("(") {
			continue
		}
		end := groupEnd(all, i+2, ",")
		if lexemeAt(all, i-1).is(".") && lexemeAt(all, i-2).is("t typing") {
			i -= 2
		}
		all = slices.Delete(all, i, end)
	}
	return all
}

func termsOf(all []lexeme) []Term {
	var terms []Term
	for i, l := range all {
		switch {
		case l.kind == stringLexeme:
			terms = append(terms, stringTerms(l.text)...)
		case l.kind == numberLexeme, l.isName() && hasWord(constants, strings.ToLower(l.text)):
			terms = append(terms, Term{l.text, Value})
		case l.is("return") && lexemeAt(all, i-1).is("{") && slices.ContainsFunc(all[:i], isLambda): // an arrow can do without
		case l.isName() && !l.is(styleWords):
			terms = append(terms, Term{l.text, Name})
		case !l.isName() && !isStyleMark(all, i):
			terms = append(terms, Term{plainOperator(l.text), Operator})
		}
	}
	return terms
}

func isLambda(l lexeme) bool { return l.is("function =>") }

func isStyleMark(all []lexeme, i int) bool {
	const arithmetic = "+ - * / % && || ! not and or"
	before, after := lexemeAt(all, i-1), lexemeAt(all, i+1)
	switch {
	case all[i].is("("): // it decides the order of operations
		return !before.is(arithmetic) || before.is("%") || groupEnd(all, i+1, arithmetic) == groupEnd(all, i+1, ";")
	case all[i].is(")"):
		return !after.is("* /")
	case all[i].is("+ %"): // it builds a string
		return before.kind == stringLexeme || after.kind == stringLexeme
	case all[i].is("!"): // it ends the name of a macro, or says that a value is not null
		return isPlainName(before) && !before.is("while elif") && (after.is("( [ . ; , )") || i == len(all)-1)
	case all[i].is(":"): // it leaves one end of a slice open
		return !before.is("[") && !after.is("]")
	}
	return all[i].is(styleMarks)
}

func plainOperator(mark string) string {
	switch mark {
	case ":=":
		return "="
	case "===", "!==":
		return mark[:2]
	}
	return mark
}

// stringTerms reads the text of a string, and then the names that are filled into it.
func stringTerms(text string) []Term {
	if timeFormat().MatchString(text) {
		return []Term{{text, Value}}
	}
	var names []Term
	for _, match := range placeholder().FindAllStringSubmatch(text, -1) {
		names = append(names, slices.DeleteFunc(termsOf(lex(match[1]+match[2]+match[3])), func(t Term) bool { return t.Kind != Name })...)
	}
	fixed := placeholder().ReplaceAllString(text, " ")
	words := len(strings.Fields(text))
	isFragment := words >= 2 && text != strings.TrimSpace(text)
	if fixed != text || words >= 3 || isFragment {
		return append(sentence(fixed), names...)
	}
	return []Term{{strings.NewReplacer(`\'`, "'", `\"`, `"`).Replace(text), Value}}
}

func sentence(text string) []Term {
	var terms []Term
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) }) {
		kind := Word
		if strings.ContainsAny(word, "0123456789") {
			kind = Value
		}
		terms = append(terms, Term{strings.ToLower(word), kind})
	}
	return terms
}

// Key is the same for two spellings of a term, such as maxSize and MAX_SIZE.
func (t Term) Key() string {
	if t.Kind == Name {
		return strings.ToLower(strings.ReplaceAll(t.Text, "_", ""))
	}
	return t.Text
}
