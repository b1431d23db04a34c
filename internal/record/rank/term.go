package rank

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/russian"

	"github.com/gitwhy/git-why/internal/text/searchrules"
)

const exact, inflected, begun = searchrules.Exact, searchrules.Inflected, searchrules.Begun

// term is one word to look for.
type term struct {
	word, stem string
	// root is what all forms of the word begin with.
	root []byte
	// spaced is set if the word was typed in parts, which may then stand apart.
	spaced bool
	// verdicts remembers which words have the same stem.
	verdicts map[string]bool
}

func newTerm(word string, spaced bool) *term {
	t := &term{word: word, stem: Stem(word), spaced: spaced, verdicts: map[string]bool{}}
	n := 0
	for n < min(len(word), len(t.stem)) && word[n] == t.stem[n] {
		n++
	}
	if n > 2 && strings.IndexByte("eiy", word[n-1]) >= 0 {
		n-- // endings replace these: retry, retries
	}
	t.root = []byte(word[:max(n, 1)])
	return t
}

// Stem returns a lower-case word without its ending, in English or Russian.
func Stem(word string) string {
	switch first, _ := utf8.DecodeRuneInString(word); {
	case first < utf8.RuneSelf:
		return english.Stem(word, false)
	case unicode.Is(unicode.Cyrillic, first):
		return russian.Stem(word, false)
	}
	return word
}

// find returns the quality of the best match in f, and 0 if there is none.
func (t *term) find(f *folded) float64 {
	best := 0.0
	for from := 0; best < exact; from++ {
		i := bytes.Index(f.letters[from:], t.root)
		if i < 0 {
			break
		}
		from += i
		if f.gaps[from] != none {
			best = max(best, t.quality(f, from))
		}
	}
	return best
}

// quality tries each end that the word at start may have.
func (t *term) quality(f *folded, start int) float64 {
	best := 0.0
	for end := start + 1; end <= len(f.letters); end++ {
		if f.gaps[end] == none {
			continue
		}
		if end-start >= len(t.root) {
			best = max(best, t.likeness(f.letters[start:end]))
		}
		isLongEnough := end-start >= len(t.word)
		if f.gaps[end] == stop || end-start > len(t.word)+searchrules.LongestEnding || f.gaps[end] == space && (isLongEnough || !t.spaced && !isCompound(f, start, end)) {
			break
		}
	}
	return best
}

func (t *term) likeness(word []byte) float64 {
	if string(word) == t.word {
		return exact
	}
	same, known := t.verdicts[string(word)]
	if !known {
		same = Stem(string(word)) == t.stem
		t.verdicts[string(word)] = same
	}
	switch {
	case same:
		return inflected
	case len(t.word) >= 3 && bytes.HasPrefix(word, []byte(t.word)):
		return begun
	}
	return 0
}

// isCompound reports whether the words on both sides of the space at end could
// as well be written as one: "back off" could, "red is" could not.
func isCompound(f *folded, start, end int) bool {
	after := end + 1
	for f.gaps[after] == none {
		after++
	}
	first, second := string(f.letters[start:end]), string(f.letters[end:after])
	return isTelling(first) && (isTelling(second) || searchrules.IsParticle(second))
}

func isTelling(word string) bool { return len(word) >= 3 && !IsCommon(word) }

// IsCommon reports whether a lower-case English word is too common to tell texts apart.
func IsCommon(word string) bool { return english.IsStopWord(word) }
