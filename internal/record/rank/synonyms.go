package rank

import (
	"slices"
	"strings"
)

// synonyms has a line for each thing that a question and a commit often call by different words.
const synonyms = `crash segfault sigsegv panic abort
hang freeze deadlock stuck stall forever infinite endless
slow performance perf faster speed speedup optimize
wrong incorrect invalid bad
fail error broken
remove delete drop
duplicate twice double
ignore skip
reject refuse deny forbid disallow
config configuration setting option
argument arg parameter param
directory dir folder
null nil none
auth authentication credential
environment env
empty blank`

// Synonyms returns the other stems that mean what stem does.
func Synonyms(stem string) []string {
	for line := range strings.Lines(synonyms) {
		if !strings.Contains(line, stem[:len(stem)-1]) {
			continue
		}
		stems := strings.Fields(line)
		for i, word := range stems {
			stems[i] = Stem(word)
		}
		if slices.Contains(stems, stem) {
			return slices.DeleteFunc(stems, func(other string) bool { return other == stem })
		}
	}
	return nil
}
