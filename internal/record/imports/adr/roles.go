package adr

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/internal/text/pattern"
)

// role is what a section is for.
type role int

const (
	other role = iota
	decided
	// proposal stands in for the decision of a record that has none.
	proposal
	context
	rationale
	drivers
	consequences
	// considered options include the chosen one, alternatives may, and rejected ones do not.
	considered
	alternatives
	rejected
	// deferred are the questions that the record leaves open.
	deferred
	comparison
	pros
	cons
	status
	metadata
	// notice says what has become of the record, and links may.
	notice
	links
	changelog
)

const choices = `(?:options?|alternatives?|approach(?:es)?|solutions?|designs?|ideas?|proposals?|choices?|candidates?)`

type heading struct {
	role    role
	pattern *regexp.Regexp
}

// headings match the words of a whole heading. The first match counts.
var headings = sync.OnceValue(func() []heading {
	whole := func(r role, expression string) heading {
		return heading{r, regexp.MustCompile(`^(?:the |our )?(?:` + expression + `)$`)}
	}
	return []heading{
		whole(decided, `(?:final |key |design |architectur(?:e|al) )?decisions?(?: \d+| outcomes?| made| taken| statement| summary| details?| (?:and )?(?:rationale|justification|outcome|consequences))?|(?:chosen|selected|preferred|accepted|adopted|decided|agreed) `+choices+`|what we decided`),
		whole(proposal, `outcomes?|resolution|conclusions?|verdict|what|proposal|(?:proposed |recommended |suggested |implemented )?(?:solution|approach|design)|proposed (?:changes?|decision|architecture)|recommendations?|detailed design`),
		whole(context, `(?:(?:decision |technical |business )?context|background|problems?(?: statement| description| overview)?|motivation|issue|situation)(?: (?:and )?(?:context|background|problem(?: statement| description)?|motivation|scope|goals?|forces|constraints))?`),
		whole(rationale, `(?:decision )?(?:rationale?|justification|reasons?|reasoning|argument)|why(?: this (?:decision|`+choices+`))?`),
		whole(drivers, `(?:decision |key )?(?:drivers?|criteria)|forces`),
		whole(consequences, `(?:(?:positive|negative|neutral|expected) )?(?:consequences?|implications)(?: (?:and )?\w+(?: offs)?)?`),
		whole(deferred, `(?:deferred|rejected) (?:(?:and|or) )?(?:deferred|rejected) decisions|deferred (?:decisions|`+choices+`)`),
		whole(rejected, `(?:\w+ (?:(?:and|or|but) )?)?(?:rejected|discarded|dismissed|ruled out)(?: (?:and|or) \w+)?(?: `+choices+`)?|`+choices+` (?:considered )?(?:and |but )?(?:rejected|discarded|dismissed|not (?:chosen|taken|selected))|reasons against other options|what we rejected`),
		whole(comparison, `pros (?:and )?cons(?: of (?:the |each )?`+choices+`)?|`+choices+` (?:analysis|comparison|evaluation|details)|(?:analysis|comparison|evaluation) of (?:the )?`+choices),
		whole(alternatives, `(?:(?:considered|other|possible|evaluated|spiked) )?alternatives?(?: `+choices+`)?(?: (?:considered|evaluated|explored))?|other (?:considered )?`+choices+`(?: considered)?`),
		whole(considered, `(?:considered|evaluated|possible|available|explored|candidate|decision|solution) `+choices+`|`+choices+` (?:considered|evaluated|explored)|options|candidates|positions`),
		whole(pros, `pros?|advantages?|benefits?|good|positives?|strengths|upsides?`),
		whole(cons, `cons?|disadvantages?|drawbacks?|bad|negatives?|weaknesses|downsides?|why not|why (?:it was )?(?:rejected|not chosen)|(?:rejected|not chosen) because|reasons? (?:for rejection|rejected)|rejection (?:reason|rationale)`),
		whole(status, `(?:(?:current|decision|adr|document) )?status(?: history| (?:and )?date)?|state`),
		whole(metadata, `meta ?data|meta|header|(?:document|adr|decision) (?:info|information|control|metadata)`),
		whole(notice, `(?:deprecation |supersession )?notice|deprecated|deprecation|super[sc]eded|obsolete|warning|updates?(?: \d+)*`),
		whole(links, `links|references|related(?: \w+)?|relations(?:hips)?|see also|more information|notes?`),
		whole(changelog, `change ?log|(?:change |revision )?history|revisions`),
	}
})

var (
	remarkPattern  = pattern.Lazy(`\s*\([^()]*\)`)
	ordinalPattern = pattern.Lazy(`^(?:\d+|[ivx]+) `)
	// emojiPattern finds ":bulb:" and its like.
	emojiPattern = pattern.Lazy(`(?:^|\s):[a-z_]+:`)
)

// roleOf goes by the words of a heading, without its number and its remarks.
func roleOf(title string) role {
	if len(title) > maxName {
		return other
	}
	name := plain(remarkPattern().ReplaceAllString(emojiPattern().ReplaceAllString(title, ""), ""))
	for ordinalPattern().MatchString(name) {
		_, name, _ = strings.Cut(name, " ")
	}
	for _, h := range headings() {
		if h.pattern.MatchString(name) {
			return h.role
		}
	}
	return other
}

// holdsOptions reports whether what such a section says is about options, and not the record.
func (r role) holdsOptions() bool {
	return r == considered || r == alternatives || r == rejected || r == comparison
}
