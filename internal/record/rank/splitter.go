package rank

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/searchrules"
)

// A Splitter turns texts into the terms of an index: the stems of their words,
// folded as for a search. It remembers stems, so make a new one now and then.
type Splitter struct {
	text  folded
	stems map[string]string
}

// Words calls found for each word of text that tells something, and for each part
// of one. Two neighbouring parts also count as a word: "retryCount" gives "retri",
// "count" and "retrycount".
func (s *Splitter) Words(text string, found func(term string)) { s.split(text, joint, found, found) }

// Phrases is like [Splitter.Words], and also joins neighbouring words, so that
// "scroll bar" meets "scrollbar". What it joins goes to joined.
func (s *Splitter) Phrases(text string, found, joined func(term string)) {
	s.split(text, space, found, joined)
}

// split joins the parts that no wider gap than this lies between.
func (s *Splitter) split(text string, widest gap, found, joined func(term string)) {
	s.text.set(text)
	letters, gaps := s.text.letters, s.text.gaps
	previous := -1
	for start, end := 0, 1; end <= len(letters); end++ {
		if gaps[end] == none {
			continue
		}
		term := s.stem(letters[start:end])
		if term != "" {
			found(term)
		}
		if previous >= 0 && gaps[start] <= widest && (term != "" || gaps[start] == joint) {
			if pair := s.stem(letters[previous:end]); pair != "" {
				joined(pair)
			}
		}
		if previous = start; term == "" && gaps[end] != joint {
			previous = -1
		}
		start = end
	}
}

// stem is empty for a word that tells nothing: a common one, a letter or a hash.
func (s *Splitter) stem(letters []byte) string {
	const longest, shortestHash = 40, 12
	if len(letters) < 2 || len(letters) > longest {
		return ""
	}
	stem, known := s.stems[string(letters)]
	if known {
		return stem
	}
	word := string(letters)
	if isHash := len(word) >= shortestHash && strings.Trim(word, "0123456789abcdef") == ""; !isHash && !IsCommon(word) {
		stem = Stem(word)
	}
	if s.stems == nil {
		s.stems = map[string]string{}
	}
	s.stems[word] = stem
	return stem
}

// A Term is one that a question asks for.
type Term struct {
	Text string
	// Joined is set if it stands for two others.
	Joined bool
	// Synonyms may stand in for it.
	Synonyms []string
}

// Terms returns the terms of a question, without the words that only ask.
func Terms(question string) (terms []Term) {
	var s Splitter
	all := split(question)
	kept := withoutQuestion(all)
	var asking []string
	for _, w := range all {
		if len(kept) > 0 && !slices.Contains(kept, w) {
			asking = append(asking, Stem(w.text))
		}
	}
	add := func(t Term) {
		isNew := !slices.ContainsFunc(terms, func(other Term) bool { return other.Text == t.Text })
		if isNew && len(terms) < 2*searchrules.MaxWords && !slices.Contains(asking, t.Text) {
			terms = append(terms, t)
		}
	}
	s.Phrases(question, func(text string) { add(Term{Text: text, Synonyms: Synonyms(text)}) }, func(text string) { add(Term{Text: text, Joined: true}) })
	return terms
}
