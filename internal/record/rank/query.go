package rank

import (
	"slices"
	"unicode/utf8"

	"github.com/gitwhy/git-why/internal/text/searchrules"
)

// query is what to look for. A decision matches in full if each of the words does.
type query struct {
	words   int
	parts   []part
	phrases Phrases
}

// part is a term that stands for one word of the query, or for two in a row.
type part struct {
	*term
	first, last int
	isPair      bool
}

type word struct {
	text   string
	spaced bool
}

func parseQuery(text string) query {
	all := split(text)
	words := withoutQuestion(all)
	if len(words) == 0 {
		words = all
	}
	words = words[:min(len(words), searchrules.MaxWords)]
	q := query{words: len(words), phrases: ParsePhrases(text)}
	for i, w := range words {
		q.parts = append(q.parts, part{newTerm(w.text, w.spaced), i, i, false})
		at := slices.Index(all, w)
		if at+1 == len(all) || !isLatin(w.text) || !isLatin(all[at+1].text) {
			continue
		}
		// "back off" also finds "backoff", and a phrase outranks its scattered words.
		pair := part{newTerm(w.text+all[at+1].text, true), i, i, true}
		if i+1 < len(words) && words[i+1] == all[at+1] {
			pair.last++
		}
		q.parts = append(q.parts, pair)
	}
	return q
}

// split returns the words of text. A run in a script without spaces gives
// each pair of neighbouring characters, since its words cannot be told apart.
func split(text string) []word {
	var f folded
	f.set(text)
	var words []word
	for start := 0; start < len(f.letters); {
		first, _ := utf8.DecodeRune(f.letters[start:])
		cuts := []int{start}
		for at := start + 1; ; at++ {
			if f.gaps[at] == none {
				continue
			}
			cuts = append(cuts, at)
			if r, _ := utf8.DecodeRune(f.letters[at:]); f.gaps[at] != joint || isUnspaced(r) != isUnspaced(first) {
				break
			}
		}
		end := cuts[len(cuts)-1]
		if !isUnspaced(first) || len(cuts) <= 3 {
			words = append(words, word{withoutPossessive(f.letters, cuts), len(cuts) > 2})
		} else {
			for i := range len(cuts) - 2 {
				words = append(words, word{string(f.letters[cuts[i]:cuts[i+2]]), true})
			}
		}
		start = end
	}
	return words
}

func withoutPossessive(letters []byte, cuts []int) string {
	end := len(cuts) - 1
	if end > 1 && string(letters[cuts[end-1]:cuts[end]]) == "s" {
		end--
	}
	return string(letters[cuts[0]:cuts[end]])
}

// withoutQuestion leaves "redis" of "was Redis already ruled out?".
func withoutQuestion(words []word) []word {
	var kept []word
	for i, w := range words {
		onlyAsks := searchrules.IsAsking(w.text) && searchrules.IsOpener(words[0].text)
		rulesOut := (w.text == "rule" || w.text == "ruled") && i+1 < len(words) && words[i+1].text == "out"
		if !onlyAsks && !rulesOut && !searchrules.IsFiller(w.text) && !IsCommon(w.text) {
			kept = append(kept, w)
		}
	}
	return kept
}

func isLatin(word string) bool { return word[0] < utf8.RuneSelf }
