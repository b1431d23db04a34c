package compare

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"
)

// longestLine is how many bytes of a line are looked at for its likeness to another.
const longestLine = 1000

// A token is the hash of a word, in lower case, or of a punctuation mark.
// Words have the lowest bit set.
type token uint32

func (t token) isWord() bool { return t&1 == 1 }

// tokens splits text into marks and words, and names into their parts, so that
// "maxRetries" is much like "MAX_RETRY_COUNT".
func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		var word token
		var previous rune
		for _, r := range text + " " {
			inWord := isWordRune(r)
			if word != 0 && (!inWord || startsPart(previous, r)) {
				if !yield(word) {
					return
				}
				word = 0
			}
			if inWord {
				word = (word^token(unicode.ToLower(r))<<1)*16777619 | 1
			} else if r != '_' && !unicode.IsSpace(r) && !yield(token(r)<<1) {
				return
			}
			previous = r
		}
	}
}

// wordsOf returns the tokens of text that are words.
func wordsOf(text string) []token {
	var words []token
	for t := range tokens(text) {
		if t.isWord() {
			words = append(words, t)
		}
	}
	return words
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// startsPart reports whether r begins a new part of a name. In scripts that
// use no spaces, each character is a word.
func startsPart(previous, r rune) bool {
	return unicode.IsUpper(r) && !unicode.IsUpper(previous) || utf8.RuneLen(r) > 2
}

// A bag holds the tokens of some lines, sorted, each with its weight.
type bag struct {
	items  []weighted
	weight float64
	words  int
}

type weighted struct {
	token  token
	weight float32
}

// A vocabulary counts how often each token occurs around a change. The more
// often, the less it says about which line is which.
type vocabulary map[token]int

func (v vocabulary) learn(t *outline, lines []int) {
	for _, i := range lines {
		for token := range tokens(t.at(i).text) {
			v[token]++
		}
	}
}

func (v vocabulary) bag(t *outline, lines ...int) *bag {
	b := &bag{}
	for _, i := range lines {
		for token := range tokens(t.at(i).text) {
			weight := markWeight
			if token.isWord() {
				weight = max(commonWordWeight, math.Pow(2/float64(max(2, v[token])), rarity))
				b.words++
			}
			b.items = append(b.items, weighted{token, float32(weight)})
			b.weight += weight
		}
	}
	slices.SortFunc(b.items, func(x, y weighted) int { return cmp.Compare(x.token, y.token) })
	return b
}

// shared returns the weight of the tokens that both bags hold.
func (b *bag) shared(other *bag) float64 {
	var sum float32
	for x, y := b.items, other.items; len(x) > 0 && len(y) > 0; {
		switch {
		case x[0].token < y[0].token:
			x = x[1:]
		case x[0].token > y[0].token:
			y = y[1:]
		default:
			sum += x[0].weight
			x, y = x[1:], y[1:]
		}
	}
	return float64(sum)
}

// likeness is 1 for equal bags and 0 for bags with nothing in common. A line
// that only gained or only lost tokens counts as closer than one that swapped some.
func (b *bag) likeness(other *bag) float64 {
	shared := b.shared(other)
	if shared == 0 {
		return 0
	}
	return (1-containment)*2*shared/(b.weight+other.weight) + containment*shared/min(b.weight, other.weight)
}
