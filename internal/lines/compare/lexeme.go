package compare

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A lexeme is a name, a number, a string without its quotes, or a mark.
type lexeme struct {
	text string
	kind lexemeKind
}

type lexemeKind int

const (
	nameLexeme lexemeKind = iota
	numberLexeme
	stringLexeme
	markLexeme
)

func (l lexeme) isName() bool { return l.kind == nameLexeme }

// is reports whether l is no string, and is one of the words in list.
func (l lexeme) is(list string) bool { return l.kind != stringLexeme && hasWord(list, l.text) }

// lex splits code that has no comments, by rules that most languages share.
func lex(code string) []lexeme {
	var all []lexeme
	for code = strings.TrimSpace(code); code != ""; code = strings.TrimSpace(code) {
		l, size := nextLexeme(code)
		code = code[size:]
		isPrefix := l.is("f r b u fr rf rb br L u8 $ @") && code != "" && stringEnd(code, 0) > 1
		if !isPrefix {
			all = append(all, l)
		}
	}
	return all
}

func nextLexeme(code string) (l lexeme, size int) {
	first, size := utf8.DecodeRuneInString(code)
	if end := stringEnd(code, 0); end > 1 {
		return lexeme{code[1 : end-1], stringLexeme}, end
	}
	switch {
	case unicode.IsDigit(first):
		size = spanOf(code, func(r rune) bool { return isNameRune(r) || r == '.' })
		return lexeme{strings.NewReplacer("_", "", "0o", "0").Replace(strings.ToLower(code[:size])), numberLexeme}, size
	case isNameRune(first):
		size = spanOf(code, isNameRune)
		return lexeme{code[:size], nameLexeme}, size
	}
	for mark := range strings.SplitSeq("=== !== == != <= >= := -> => :: && || ++ -- += -= *= /= |= ?? **", " ") {
		if strings.HasPrefix(code, mark) {
			return lexeme{mark, markLexeme}, len(mark)
		}
	}
	return lexeme{code[:size], markLexeme}, size
}

func isNameRune(r rune) bool { return isWordRune(r) || r == '_' }

// spanOf returns how many bytes at the start of text are wanted.
func spanOf(text string, wanted func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, wanted))
}

// lexemeAt returns a mark without text beyond either end.
func lexemeAt(all []lexeme, i int) lexeme {
	if i < 0 || i >= len(all) {
		return lexeme{kind: markLexeme}
	}
	return all[i]
}

// groupEnd returns the index of the first lexeme from start on that is one of
// stops outside any brackets, or that closes a bracket opened before start.
func groupEnd(all []lexeme, start int, stops string) int {
	depth := 0
	for i := start; i < len(all); i++ {
		switch l := all[i]; {
		case depth == 0 && (l.is(stops) || l.is(") ] }")):
			return i
		case l.is("( [ { <"):
			depth++
		case l.is(") ] } >"):
			depth = max(0, depth-1)
		}
	}
	return len(all)
}
