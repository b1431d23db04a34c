package adr

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	// labelReferencePattern finds "option 2", "options A and C", "(3)" or "2)".
	labelReferencePattern = pattern.Lazy(`\b(?i:options?|alternatives?|approach|solution|proposal)[ :#(` + "`" + `]*((?:(?:\d\d?[a-z]?|[A-Z])\b\)?(?:, | and | ?[&+] ?)?)+)|(?:^|[\s(` + "`" + `])(\d\d?|[A-Z])\)|^\W*(\d\d?|[A-Z])(?:[.:]|\W*$)`)
	fillerPattern         = pattern.Lazy(`^(?:a|an|the|of|to|for|in|on|as|and|with|our|we|will|use|using|adopt|option)$`)
)

// keyWords returns the words that tell one option from another.
func keyWords(text string) []string {
	all := lists.Filter(words(text), func(word string) bool { return !fillerPattern().MatchString(word) })
	return lists.Map(all, func(word string) string { return english.Stem(word, false) })
}

// share returns how many of the key words of name are in text, from 0 to 1.
func share(name, text string) float64 {
	want, have := keyWords(name), keyWords(text)
	found := lists.Filter(want, func(word string) bool {
		return slices.ContainsFunc(have, func(other string) bool { return isSameWord(word, other) })
	})
	return float64(len(found)) / float64(max(1, len(want)))
}

// isSameWord allows a long word another last letter.
func isSameWord(a, b string) bool {
	short, long := min(a, b), max(a, b)
	return a == b || len(short) > 5 && len(long) == len(short)+1 && strings.HasPrefix(long, short) && unicode.IsLetter(rune(long[len(short)]))
}

// where returns the positions of the options that pass a test.
func where(options []option, test func(option) bool) []int {
	return lists.Filter(lists.Range(0, len(options)-1), func(i int) bool { return test(options[i]) })
}

// named returns the options that a name stands for: one that is the same, else
// the only one that contains it, else all that it contains.
func named(name string, options []option) []int {
	same := where(options, func(o option) bool { return plain(o.name) == plain(name) })
	alike := where(options, func(o option) bool { return slices.Equal(keyWords(o.shortName()), keyWords(name)) })
	wider := where(options, func(o option) bool { return share(name, o.name) == 1 })
	switch {
	case len(same) > 0:
		return same
	case len(alike) > 0:
		return alike
	case len(wider) == 1:
		return wider
	}
	return within(name, options)
}

// within returns the options whose key words are all in text.
func within(text string, options []option) []int {
	return where(options, func(o option) bool { return share(o.shortName(), text) == 1 })
}

func labelsIn(text string) []string {
	var labels []string
	for i, ordinal := range []string{"first", "second", "third", "fourth", "fifth"} {
		if mentions(text, "the "+ordinal+" option") {
			labels = append(labels, strconv.Itoa(i+1))
		}
	}
	for _, m := range labelReferencePattern().FindAllStringSubmatch(text, -1) {
		labels = append(labels, words(m[1]+m[2]+m[3])...)
	}
	return labels
}

// byLabel returns the options whose labels text gives.
func byLabel(text string, options []option) []int {
	labels := labelsIn(text)
	return where(options, func(o option) bool { return slices.Contains(labels, o.label) })
}

// withLabels counts options from 1 if none has a label.
func withLabels(options []option) []option {
	if slices.ContainsFunc(options, func(o option) bool { return o.label != "" }) {
		return options
	}
	counted := slices.Clone(options)
	for i := range counted {
		counted[i].label = strconv.Itoa(i + 1)
	}
	return counted
}
