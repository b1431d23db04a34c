package adr

import (
	"strings"
	"unicode"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	struckPattern = pattern.Lazy(`(?s)~~.*?~~`)
	// placeholderPattern finds what a template leaves to be filled in.
	placeholderPattern  = pattern.Lazy(`(?i)^(?:\{[^{}]*\}|\{\{[^{}]*\}\}|\[[^\[\]]*\]|<[^<>]*>|(?:(?:adr|decision|short|your|insert|number\.) )*title(?: (?:of|goes|here)\b.*)?|(?:m?adr |architecture |architectural |decision |record )*template)\.?$`)
	abbreviationPattern = pattern.Lazy(`(?i)\b(?:e\.g|i\.e|vs|cf|approx|incl)\.$`)
	sentenceEndPattern  = pattern.Lazy(`[^\d\s][.!?]\s+|\d[.!?]\s+(?:The|This|It|We|That)\b`)
)

// words returns the words of s in lower case. "C++" and "C#" are not "C".
func words(s string) []string {
	all := strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '+' && r != '#'
	})
	all = lists.Map(all, func(word string) string { return strings.TrimLeft(word, "+#") })
	return lists.Filter(all, func(word string) bool { return word != "" })
}

// plain reduces s to its words, with one space between them.
func plain(s string) string { return strings.Join(words(s), " ") }

// mentions reports whether the words of name stand in text, in that order.
func mentions(text, name string) bool {
	return plain(name) != "" && strings.Contains(" "+plain(text)+" ", " "+plain(name)+" ")
}

func withoutStruck(s string) string { return struckPattern().ReplaceAllString(s, "") }

func isPlaceholder(s string) bool { return placeholderPattern().MatchString(s) }

// isNothing reports whether s is one of the ways to leave a field empty.
func isNothing(s string) bool {
	switch plain(s) {
	case "", "n a", "na", "none", "no", "nothing", "false", "null", "nil", "tbd", "todo", "not applicable":
		return true
	}
	return strings.ContainsAny(s, "{[<") && isPlaceholder(strings.TrimSpace(s))
}

// cutSentence returns the first sentence of text. The dot in "2. Use a queue" ends none.
func cutSentence(text string) (first, rest string) {
	for from := 0; ; {
		at := sentenceEndPattern().FindStringIndex(text[from:])
		if at == nil {
			return text, ""
		}
		from += strings.LastIndexAny(text[from:from+at[1]], ".!?") + 1
		if !abbreviationPattern().MatchString(text[max(0, from-8):from]) {
			return text[:from], strings.TrimSpace(text[from:])
		}
	}
}

func sentences(text string) []string {
	var all []string
	for text != "" {
		var first string
		first, text = cutSentence(text)
		all = append(all, first)
	}
	return all
}

// prose strings blocks together as one paragraph, without their tables.
func prose(blocks []outline.Block) string {
	var parts []string
	for i, b := range blocks {
		part := decision.Clean(withoutStruck(b.Text))
		isInList := b.Depth > 0 && i+1 < len(blocks) && blocks[i+1].Depth > 0
		if isInList && strings.TrimRight(part, ".:;,?!") == part && part != "" {
			part += ";"
		}
		parts = append(parts, part)
	}
	return decision.Clean(strings.Join(parts, " "))
}
