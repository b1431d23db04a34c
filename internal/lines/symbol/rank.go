package symbol

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// How surely a line defines a name that it holds.
const (
	mention = iota
	// declared is a prototype, a member of an interface or an enumeration, or a field.
	declared
	// assigned is a variable or a key.
	assigned
	// defined is a function, a type or a constant.
	defined
)

const (
	definers = "func function fn fun def defp defn defun defmacro defmodule sub proc macro macro_rules class struct " +
		"interface trait enum union type typedef record object module namespace protocol message service rpc " +
		"table view procedure resource"
	variables = "const let var val static final readonly local export my our"
	// statements are the words after which a name is used, and not defined.
	statements = "return if else elif while for switch case new throw raise await yield go defer import from not in " +
		"and or assert print echo goto delete with impl extends implements match when unless until"
)

// rankLine says how surely line i defines name, and returns what stands before the name.
func (c *code) rankLine(i int, name string) (rank int, before string) {
	if c.inBlock[i] || !strings.Contains(c.lines[i], name) {
		return mention, ""
	}
	if c.isKey(i, name) {
		return assigned, ""
	}
	line := c.masked[i]
	for at := 0; !c.data; at += len(name) {
		skipped := strings.Index(line[at:], name)
		if skipped < 0 {
			break
		}
		at += skipped
		left, right := line[:at], line[at+len(name):]
		last, _ := utf8.DecodeLastRuneInString(left)
		next, _ := utf8.DecodeRuneInString(right)
		if !isNameRune(last) && !isNameRune(next) {
			if r := c.rank(i, strings.TrimSpace(left), strings.TrimSpace(right)); r > rank {
				rank, before = r, left
			}
		}
	}
	return rank, before
}

// isKey reports whether line i begins with name, quoted or not, and gives it a value.
func (c *code) isKey(i int, name string) bool {
	text := strings.TrimPrefix(strings.TrimSpace(c.lines[i]), "- ")
	for _, quote := range []string{"", `"`, "'"} {
		if rest, ok := strings.CutPrefix(text, quote+name+quote); ok && strings.IndexAny(strings.TrimSpace(rest), ":=") == 0 {
			return c.data || quote != ""
		}
	}
	return false
}

// rank judges a name on line i by what stands before and after it.
func (c *code) rank(i int, before, after string) int {
	lead := withoutOwner(before)
	leading := words(lead)
	keyword := ""
	if len(leading) > 0 {
		keyword = strings.ToLower(leading[len(leading)-1])
	}
	switch {
	case strings.ContainsAny(lead, "={}\"") || strings.LastIndexByte(lead, '(') > max(0, strings.LastIndexByte(lead, ')')):
		return mention
	case keyword == "define": // often the stand-in for a function, on other systems
		return assigned
	case isOneOf(keyword, definers) && !strings.Contains(lead, ",") && !strings.HasSuffix(lead, ")") && isDefinerOf(keyword, after):
		if strings.HasSuffix(after, ";") && !strings.Contains(after, "=") && !strings.Contains(lead, "pub") {
			return declared
		}
		return defined
	case slices.ContainsFunc(leading, func(w string) bool { return isOneOf(w, statements) }):
		return mention
	case strings.HasPrefix(after, "(") || strings.HasPrefix(after, "<") && strings.Contains(after, ">("):
		return c.rankCall(i, lead, after)
	}
	return rankVariable(lead, keyword, after, indent(c.lines[i]) == 0)
}

// isDefinerOf tells "struct a {", which defines a, from "struct a *b", which uses it.
func isDefinerOf(keyword, after string) bool {
	return !isOneOf(keyword, "struct union enum") || after == "" || strings.IndexAny(after, "{(<:;") == 0 || strings.HasPrefix(after, "implements")
}

// rankCall tells the header of a function from a prototype, and both from a call.
func (c *code) rankCall(i int, lead, after string) int {
	const longestHeader = 30
	for first := i; strings.Count(after, "(") > strings.Count(after, ")") && i+1 < min(len(c.lines), first+longestHeader); {
		i++
		after += " " + strings.TrimSpace(c.masked[i])
	}
	tail := afterBrackets(after)
	if tail == "" && i+1 < len(c.lines) {
		if next := strings.TrimSpace(c.masked[i+1]); strings.IndexAny(next, "{:") == 0 || strings.HasPrefix(next, "throws") {
			tail = next + "{"
		}
	}
	switch {
	case strings.IndexAny(tail, ".,)&|?+") == 0 || strings.HasSuffix(lead, ".") || strings.HasSuffix(lead, "->") || strings.ContainsAny(lead, "|!+"):
		return mention
	case strings.Contains(tail, "{") || strings.HasPrefix(tail, "=>"):
		return defined
	case len(words(lead)) > 0 || len(words(tail)) > 0:
		return declared
	}
	return mention
}

// afterBrackets returns what follows the first pair of round brackets in text.
func afterBrackets(text string) string {
	depth := 0
	for i, r := range text {
		switch r {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return strings.TrimSpace(text[i+1:])
			}
		}
	}
	return "."
}

func rankVariable(lead, keyword, after string, outermost bool) int {
	assigns := strings.IndexAny(after, "=:") == 0 && !strings.HasPrefix(after, "==") && !strings.HasPrefix(after, "::") ||
		strings.HasPrefix(after, "<-") || strings.HasPrefix(after, "?=") || strings.HasPrefix(after, "[] =")
	switch {
	case strings.ContainsAny(lead, "()"):
		return mention
	case outermost && (assigns || isOneOf(keyword, variables)), strings.HasSuffix(after, "=> {") && assigns:
		return defined
	case assigns, isOneOf(keyword, variables), lead == "" && (strings.Contains(after, " = ") || strings.HasSuffix(after, " {")) && isNameStart(after):
		return assigned
	case lead == "" && (after == "" || after == "," || isNameStart(after) || strings.IndexAny(after, "*[") == 0 && !strings.Contains(after, "=")), lead != "" && after == ";":
		return declared
	}
	return mention
}

// withoutOwner takes a Go receiver, or a qualifier such as "T::" or "self.", off what precedes a name.
func withoutOwner(before string) string {
	if strings.HasPrefix(before, "func (") && strings.HasSuffix(before, ")") && strings.Count(before, "(") == 1 {
		return "func"
	}
	for strings.HasSuffix(before, ".") || strings.HasSuffix(before, "::") || strings.HasPrefix(before, "function ") && strings.HasSuffix(before, ":") {
		before = strings.TrimSpace(strings.TrimRightFunc(strings.TrimRight(before, ".:"), isNameRune))
	}
	return before
}

func hasReceiver(before string) bool {
	before = strings.TrimSpace(before)
	return withoutOwner(before) != before
}

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func isNameStart(text string) bool { return strings.IndexFunc(text, isNameRune) == 0 }

// words splits text into names, which may hold hyphens as keys do.
func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isNameRune(r) && r != '-' })
}

func isOneOf(word, list string) bool {
	return word != "" && strings.Contains(" "+list+" ", " "+word+" ")
}
