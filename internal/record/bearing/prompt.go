package bearing

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/internal/record/rank"
)

// everydayWords are those that people type to an agent whatever the project is.
// A small record cannot show by itself that they say little.
//
//go:embed everyday.txt
var everydayWords string

var everydayByInitial = sync.OnceValue(func() map[string][]string {
	words := map[string][]string{}
	for word := range strings.FieldsSeq(everydayWords) {
		words[word[:2]] = append(words[word[:2]], word)
	}
	return words
})

// isEveryday stems only the words that begin alike, as stemming all takes too long.
func isEveryday(stem string) bool {
	return slices.ContainsFunc(everydayByInitial()[stem[:min(len(stem), 2)]], func(word string) bool {
		return strings.HasPrefix(word, stem[:len(stem)-1]) && rank.Stem(word) == stem
	})
}

// A term is one that a prompt asks for.
type term struct {
	text string
	kind kind
	// source is the position of the word that a synonym stands in for.
	source     int
	isEveryday bool
	// holders counts the decisions that have it.
	holders int
	weight  float64
}

type kind int

const (
	word kind = iota
	// joined stands for two neighbouring words.
	joined
	synonym
)

// isSpecific reports whether t was typed, and may say what the prompt is about.
func (t term) isSpecific() bool { return t.kind == word && !t.isEveryday }

// termsOf returns the words of a prompt first. Of a long one it reads both ends,
// since the middle is most often something pasted.
func termsOf(prompt string) (terms []term) {
	const end = 1500 // bytes
	if len(prompt) > 2*end {
		prompt = strings.ToValidUTF8(prompt[:end]+"\n"+prompt[len(prompt)-end:], "")
	}
	seen := map[string]bool{}
	add := func(t term) {
		if !seen[t.text] {
			seen[t.text], t.isEveryday = true, isEveryday(t.text)
			terms = append(terms, t)
		}
	}
	var splitter rank.Splitter
	var pairs []string
	splitter.Phrases(prompt, func(text string) { add(term{text: text}) }, func(text string) { pairs = append(pairs, text) })
	for i, t := range terms {
		for _, other := range rank.Synonyms(t.text) {
			add(term{text: other, kind: synonym, source: i})
		}
	}
	for _, text := range pairs {
		add(term{text: text, kind: joined})
	}
	return terms
}

// proposals returns the terms of what a prompt asks to bring in: the "redis" of
// "use Redis", of "move the sessions to Redis" and of "replace it with Redis".
func proposals(prompt string) (terms []string) {
	var splitter rank.Splitter
	isChanging, isNext := false, false
	for token := range strings.FieldsSeq(prompt) {
		switch plain := strings.ToLower(strings.Trim(token, `.,;:!?"'`)); plain {
		case "switch", "move", "migrate", "port", "change", "convert", "back", "replace", "swap", "rewrite", "pull", "bring":
			isChanging, isNext = true, false
		case "to", "onto", "with", "for", "in":
			isNext = isChanging
		case "use", "using", "install", "adopt", "add", "introduce":
			isNext = true
		case "the", "a", "an":
		default:
			if isNext {
				splitter.Words(token, func(term string) { terms = append(terms, term) })
			}
			isNext = false
		}
		if strings.ContainsAny(token[len(token)-1:], ".?!") {
			isChanging, isNext = false, false
		}
	}
	return terms
}
