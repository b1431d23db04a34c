package review

import (
	"slices"

	"github.com/gitwhy/git-why/internal/lines/compare"
)

// reach is how many lines apart the words of one option may stand.
const reach = 1

// A sighting is a new line that seems to bring a rejected option back.
type sighting struct {
	file *compare.File
	line int
	// unless, if set, is a name that must be new to all of the project's code
	// for the sighting to count.
	unless string
}

// A bearing says how a decision bears on a file.
type bearing int

const (
	elsewhere bearing = iota
	projectWide
	direct
)

// A watched file is one whose new lines may bring an option back.
type watched struct {
	old, current *compare.File
	fresh        wordIndex
	// before is built when first needed.
	before wordIndex
}

// watch indexes the lines that current has more often than old, as far as they are wanted.
func watch(old, current *compare.File, wanted func(line string) bool) *watched {
	f := &watched{old: old, current: current, fresh: wordIndex{}}
	had := map[uint64]int{}
	for _, key := range old.Keys() {
		had[key]++
	}
	for i, key := range current.Keys() {
		had[key]--
		if had[key] < 0 && wanted(current.Lines[i]) {
			f.fresh.add(code(current, i+1), i+1)
		}
	}
	return f
}

// sight accepts all the words of an option in a file that the decision is
// about, or in any file if it is about the project and they are several.
// Anything less needs a name that is new to the project.
func (f *watched) sight(signs []sign, bears bearing) (sighting, bool) {
	for i, s := range signs {
		line := f.fresh.together(s.stems)
		switch {
		case line == 0 || f.oldWords().together(s.stems) > 0:
		case i == 0 && (bears == direct || bears == projectWide && len(s.stems) > 1):
			return sighting{file: f.current, line: line}, true
		case len(s.names) > 0:
			return sighting{file: f.current, line: line, unless: s.names[0]}, true
		}
	}
	return sighting{}, false
}

func (f *watched) oldWords() wordIndex {
	if f.before == nil {
		f.before = wordsIn(f.old)
	}
	return f.before
}

// wordIndex lists for each stem the lines that have it, in order.
type wordIndex map[string][]int

func wordsIn(f *compare.File) wordIndex {
	words := wordIndex{}
	for i := range f.Lines {
		words.add(code(f, i+1), i+1)
	}
	return words
}

func (w wordIndex) add(text string, line int) {
	for _, stem := range stems(text) {
		w[stem] = append(w[stem], line)
	}
}

// together returns the first line that has all of stems within reach, or 0.
func (w wordIndex) together(stems []string) int {
	for _, line := range w[stems[0]] {
		isFar := func(stem string) bool {
			at, _ := slices.BinarySearch(w[stem], line-reach)
			return at == len(w[stem]) || w[stem][at] > line+reach
		}
		if !slices.ContainsFunc(stems[1:], isFar) {
			return line
		}
	}
	return 0
}
