package rank

import (
	"bytes"
	"slices"

	"github.com/gitwhy/git-why/internal/text/searchrules"
)

// Phrases are the quoted parts of a query. Each must stand in one text, word for word.
type Phrases []folded

// ParsePhrases returns the phrases of a query that have any letters.
func ParsePhrases(query string) (phrases Phrases) {
	for _, text := range searchrules.Parse(query).Phrases {
		var phrase folded
		phrase.set(text)
		if len(phrase.letters) > 0 {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

// AreIn reports whether text has every phrase.
func (p Phrases) AreIn(text string) bool {
	var f folded
	f.set(text)
	return len(p.notIn(&f)) == 0
}

func (p Phrases) notIn(text *folded) Phrases {
	if !slices.ContainsFunc(p, text.hasPhrase) {
		return p
	}
	return slices.DeleteFunc(slices.Clone(p), text.hasPhrase)
}

func (f *folded) hasPhrase(phrase folded) bool {
	for from := 0; ; from++ {
		i := bytes.Index(f.letters[from:], phrase.letters)
		if i < 0 {
			return false
		}
		from += i
		if isSpacedLike(f.gaps[from:][:len(phrase.gaps)], phrase.gaps) {
			return true
		}
	}
}

// isSpacedLike reports whether the letters of a phrase are whole words where
// they were found, with no punctuation among them that the phrase lacks.
func isSpacedLike(found, phrase []gap) bool {
	for i, g := range found {
		if g == stop && phrase[i] != stop {
			return false
		}
	}
	return found[0] != none && found[len(found)-1] != none
}
