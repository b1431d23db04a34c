package rank

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gitwhy/git-why/decision"
)

// Match is a field in which words of the query stand.
type Match struct {
	// Field is "decision", "because", "rejected", "constraint" or the key of a detail.
	Field string
	Text  string

	strength float64
}

// Matches returns the fields of a hit's body that matched, best first.
func (r Results) Matches(body *decision.Body) []Match {
	var matches []Match
	var text folded
	for f := range fields(body) {
		text.set(f.text)
		m := f.match()
		m.strength = f.weight * float64(r.count(&text))
		if m.strength == 0 {
			continue
		}
		if n := len(matches); n > 0 && matches[n-1].Field == m.Field && matches[n-1].Text == m.Text {
			matches[n-1].strength += m.strength
		} else {
			matches = append(matches, m)
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.strength, a.strength) })
	return matches
}

// count returns how many parts of the query text has.
func (r Results) count(text *folded) int {
	n := 0
	for _, p := range r.query.parts {
		if p.find(text) >= r.least[p.first] {
			n++
		}
	}
	// A phrase outweighs all else, so that it is what a hit shows.
	return n + len(r.query.parts)*(len(r.query.phrases)-len(r.query.phrases.notIn(text)))
}

// Excerpt returns about width characters of text, from a little before the
// first place that matches.
func (r Results) Excerpt(text string, width int) string {
	if utf8.RuneCountInString(text) <= width {
		return text
	}
	runes := []rune(text)
	var window folded
	start := 0
	for at := 0; at < len(runes); at += width / 4 {
		window.set(string(runes[at:min(len(runes), at+width/2)]))
		if r.count(&window) > 0 {
			start = max(0, min(at-width/8, len(runes)-width))
			break
		}
	}
	text = string(runes[start : start+width])
	if space := strings.IndexByte(text, ' '); start > 0 {
		if space >= 0 && space < width/8 {
			text = text[space+1:]
		}
		text = "…" + text
	}
	if space := strings.LastIndexByte(text, ' '); start+width < len(runes) {
		if space > len(text)-width/4 {
			text = text[:space]
		}
		text += "…"
	}
	return text
}
