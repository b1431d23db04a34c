package imports

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

const maxWhyNot = 600

var (
	chosenPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^chosen(?: options?)?:? ?(?:["“„'‘«](.+?)["”“'’»](?:[,.]? because\b:?|\.|$)|(.+?)(?:,? because\b:?|\. |$)) ?(.*)`)
	})
	optionLabelPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:option|alternative) \w{1,2}\b[ :.)—–-]*`)
	})
)

// choice is the outcome of a MADR.
type choice struct {
	option, because string
	rejected        []decision.Rejection
}

// choice reads `Chosen option: "X", because ...`. The other options are the
// rejected ones, but only if X can be told among them.
func (r adr) choice() (choice, bool) {
	m := chosenPattern().FindStringSubmatch(prose(r.outcome()[0].blocks))
	if m == nil {
		return choice{}, false
	}
	c := choice{option: m[1] + m[2], because: m[3]}
	options := r.options("consideredoptions", "optionsconsidered", "options", "consideredalternatives")
	chosen := matching(c.option, options)
	for i, option := range options {
		switch {
		case chosen == nil:
		case !slices.Contains(chosen, i):
			c.rejected = append(c.rejected, rejection(option, r.arguments(options, i, "bad")))
		case strings.Contains(c.because, "comes out best"):
			c.because = r.arguments(options, i, "good")
		}
	}
	return c, true
}

func rejection(option, whyNot string) decision.Rejection {
	option = textfile.Shorten(optionLabelPattern().ReplaceAllString(option, ""), maxWhyNot)
	return decision.Rejection{Option: option, WhyNot: textfile.Shorten(whyNot, maxWhyNot)}
}

// options returns the items of a section's list, or else its subheadings.
func (r adr) options(names ...string) []string {
	var options []string
	sections := r.find(names...)
	for i, s := range sections {
		if i > 0 && s.level == sections[1].level {
			options = append(options, s.title)
		}
		for _, b := range s.blocks {
			if i == 0 && b.depth == 1 {
				options = append(options, decision.Clean(b.text))
			}
		}
		if i == 0 && options != nil {
			break
		}
	}
	return options
}

// arguments joins an option's lines that begin "Good, because" or "Bad, because".
func (r adr) arguments(options []string, option int, verdict string) string {
	sections := slices.Concat(r.find("prosandconsoftheoptions", "prosandcons"), r.find("consideredoptions"))
	titles := make([]string, len(sections))
	for i, s := range sections {
		titles[i] = s.title
	}
	at := matching(options[option], titles)
	if len(at) != 1 || !slices.Contains(matching(titles[at[0]], options), option) {
		return ""
	}
	var found []string
	for i, s := range sections[at[0]:] {
		if i > 0 && s.level <= sections[at[0]].level {
			break
		}
		for _, b := range s.blocks {
			if lead, argument, ok := strings.Cut(decision.Clean(b.text), "because "); ok && letters(lead) == verdict {
				found = append(found, strings.TrimSuffix(argument, "."))
			}
		}
	}
	return strings.Join(found, "; ")
}

// matching returns the positions of the candidates that name stands for: one
// that is the same, else the only one that contains it, else all that it contains.
func matching(name string, candidates []string) []int {
	var same, wider, narrower []int
	want := spaced(name)
	for i, candidate := range candidates {
		switch have := spaced(candidate); {
		case have == want, spaced(optionLabelPattern().ReplaceAllString(candidate, "")) == want:
			same = append(same, i)
		case strings.Contains(have, want):
			wider = append(wider, i)
		case strings.Contains(want, have):
			narrower = append(narrower, i)
		}
	}
	switch {
	case same != nil:
		return same
	case len(wider) == 1:
		return wider
	}
	return narrower
}

// spaced returns the words of s in lower case, each between spaces.
func spaced(s string) string {
	words := strings.Fields(s)
	for i, word := range words {
		words[i] = letters(word) + strings.Repeat("+", strings.Count(word, "+")) + strings.Repeat("#", strings.Count(word, "#"))
	}
	return " " + decision.Clean(strings.Join(words, " ")) + " "
}

// alternatives reads the section that some teams add to Nygard's form.
func (r adr) alternatives() []decision.Rejection {
	var rejected []decision.Rejection
	sections := r.find("alternativesconsidered", "alternatives", "rejectedalternatives", "rejectedoptions", "rejected")
	for i, s := range sections {
		if i > 0 && s.level == sections[1].level {
			rejected = append(rejected, rejection(s.title, prose(s.blocks)))
		}
		for _, b := range s.blocks {
			if i == 0 && b.depth == 1 {
				rejected = append(rejected, rejection(cutDash(decision.Clean(b.text), ": ")))
			}
		}
	}
	return rejected
}
