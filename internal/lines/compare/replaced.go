package compare

import (
	"slices"
	"strings"
)

// Code that replaces other code often looks like it: the same kind of
// signature, the same first and last lines. These rules tell the two apart.
const (
	// renamedBody is how much of its body a definition keeps if it was only renamed.
	renamedBody = 0.4
	// fewWords is how many different words a stretch may have and still be boilerplate.
	fewWords = 5
)

// nameOf returns the words of the name that a header defines: the one before
// its parameters, or else all of them. It is nil for an "if", a loop and the like.
func nameOf(header string) []token {
	words := strings.FieldsFunc(header, func(r rune) bool { return !isWordRune(r) && r != '_' })
	if len(words) == 0 || isControlWord(words[0]) {
		return nil
	}
	if i := slices.IndexFunc(words, func(word string) bool { return strings.Contains(header, word+"(") }); i >= 0 {
		header = words[i]
	}
	return wordsOf(header)
}

func isControlWord(word string) bool {
	switch word {
	case "if", "else", "elif", "elsif", "unless", "for", "foreach", "while", "until", "do", "loop", "switch", "match",
		"case", "when", "try", "catch", "except", "rescue", "finally", "with", "return":
		return true
	}
	return false
}

// replaces reports whether two headers define different things: each name has
// a word that the other lacks, and they share only this much of their bodies.
func (p *profile) replaces(other *profile, body float64) bool {
	lacks := func(a, b []token) bool {
		return slices.ContainsFunc(a, func(t token) bool { return !slices.Contains(b, t) })
	}
	return p.hasOwnBody && other.hasOwnBody && body < renamedBody && lacks(p.name, other.name) && lacks(other.name, p.name)
}

// dropBoilerplate undoes each short stretch of pairs that is all that two
// otherwise unrelated blocks have in common.
func (s *search) dropBoilerplate(news []int) {
	for len(news) > 0 {
		length := 1
		for length < len(news) && s.continues(news[length-1], news[length]) {
			length++
		}
		if stretch := news[:length]; s.links[stretch[0]].Found() && s.isBoilerplate(stretch) {
			for _, n := range stretch {
				s.untie(n)
			}
		}
		news = news[length:]
	}
}

// continues reports whether lines n and next are neighbours that were neighbours before.
func (m *matcher) continues(n, next int) bool {
	a, b := m.links[n], m.links[next]
	return a.Found() && b.Found() && m.current.beside(n, 1) == next && a.From <= b.From && b.From-1 <= m.old.beside(a.To-1, 1)
}

func (s *search) isBoilerplate(stretch []int) bool {
	first, last := stretch[0], stretch[len(stretch)-1]
	words := map[token]bool{}
	for _, n := range stretch {
		if s.current.at(n).distinctive {
			for _, word := range wordsOf(s.current.at(n).text) {
				words[word] = true
			}
		}
		if len(words) > fewWords {
			return false
		}
	}
	n, o := s.current.parent(first), s.old.parent(s.current.tied[first])
	if n < 0 || o < 0 || s.sameBlock(n, o) > 0 || s.beside(first, s.current.tied[first], -1, true) == 1 ||
		s.beside(last, s.links[last].To-1, 1, true) == 1 {
		return false
	}
	_, share := s.sameBody(s.ofNew.of(n), s.ofOld.of(o))
	return share < renamedBody && s.ofNew.of(n).name != nil && s.ofOld.of(o).name != nil
}

func (m *matcher) untie(n int) {
	for o := m.links[n].From - 1; o < m.links[n].To; o++ {
		m.old.tied[o] = free
	}
	m.links[n], m.current.tied[n] = Link{}, free
}
