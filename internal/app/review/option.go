package review

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/rank"
)

// mostWords is how long an option can be for a name in it to be its subject.
const mostWords = 4

// A sign is a set of word stems that give an option away when they stand together.
type sign struct {
	stems []string
	// names are the words of it, as written, that could be the name of a product.
	names []string
}

// signs returns the ways to recognise an option: by all of its words and, if
// it is short, by each name in it. What the decision chose is no sign of what
// it rejected.
func signs(option string, b *decision.Body) []sign {
	option, keepsThings := essence(option)
	if keepsThings {
		return nil
	}
	chosen := stems(b.Text + " " + strings.Join(b.Constraints, " "))
	var whole sign
	var found []sign
	for i, word := range strings.Fields(option) {
		own := significant(word)
		whole.stems = append(whole.stems, own...)
		if len(own) != 1 || slices.Contains(chosen, own[0]) {
			continue
		}
		name := strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if len(name) >= 3 && (len(strings.Fields(option)) == 1 || isName(name, i)) {
			whole.names = append(whole.names, name)
			found = append(found, sign{stems: own, names: []string{name}})
		}
	}
	isOwn := func(stem string) bool { return !slices.Contains(chosen, stem) }
	if !slices.ContainsFunc(whole.stems, isOwn) || !strings.ContainsFunc(option, unicode.IsLetter) {
		return nil
	}
	if len(whole.stems) > mostWords {
		return []sign{{stems: whole.stems}}
	}
	return append([]sign{whole}, found...)
}

// essence cuts off what explains an option, and reports whether the option is
// to leave something as it is or undone, which no new line can show.
func essence(option string) (text string, keepsThings bool) {
	for _, separator := range []string{" instead of ", " rather than ", " so ", " because ", " (", " — ", " – "} {
		option, _, _ = strings.Cut(option, separator)
	}
	for i, word := range strings.Fields(strings.ToLower(option)) {
		switch rank.Stem(word) {
		case "no", "not", "don't", "never", "without":
			return option, true
		case "leav", "drop", "remov", "delet", "skip", "wait", "omit":
			keepsThings = keepsThings || i == 0
		}
	}
	return option, keepsThings
}

// isName reports whether the word at this position is capitalised for its own
// sake. A long word in capitals is a constant or emphasis, and no acronym.
func isName(word string, position int) bool {
	if len(word) > 5 && word == strings.ToUpper(word) {
		return false
	}
	return unicode.IsLetter(rune(word[0])) && (position > 0 && unicode.IsUpper(rune(word[0])) || strings.ContainsFunc(word[1:], unicode.IsUpper))
}

// significant returns the stems of the words of text that say something.
func significant(text string) []string {
	var found []string
	for _, parts := range rank.Words(text) {
		word := strings.Join(parts, "")
		switch stem := rank.Stem(word); stem {
		case "use", "add", "ad", "adopt", "introduc", "switch", "make", "via", "keep", "also", "plain":
		default:
			if !rank.IsCommon(word) {
				found = append(found, stem)
			}
		}
	}
	return found
}

// stems returns the stems of the parts of each word of text, and of up to four
// parts in a row, so that "newBackOff" has "backoff".
func stems(text string) []string {
	var found []string
	for _, parts := range rank.Words(text) {
		for from := range parts {
			for to := from + 1; to <= min(len(parts), from+4); to++ {
				found = append(found, rank.Stem(strings.Join(parts[from:to], "")))
			}
		}
	}
	return found
}
