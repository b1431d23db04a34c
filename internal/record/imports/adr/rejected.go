package adr

import (
	"cmp"
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

// rejectionPattern finds a sentence such as "We rejected X because Y" or "X was ruled out, since Y".
var rejectionPattern = pattern.Lazy(`^(?:We (?:also |have |explicitly )?(?:rejected|ruled out|decided against) (.{2,80}?)|We (?:also )?considered (.{2,80}?),? but (?:rejected|dismissed) (?:it|this|that|them)|` +
	`(.{2,80}?) (?:was|were|has been) (?:also |considered (?:and|but) )?(?:rejected|ruled out))(?:,? (?:because|since|as) (.+)|(?::| [—–-]) (.+)|,? (?:\w+ly )?(due to .+)|\.?)$`)

// pronounPattern matches the words of a subject that names no option.
var pronounPattern = pattern.Lazy(`^(?:it|this|that|they|these|those|both|all|other|others|if|when|the (?:other|others|former|latter|rest))\b`)

// rejections gathers the options that were not taken, from every place that may name them.
func (d *document) rejections(options []option, c choice) []decision.Rejection {
	remarks := lists.Filter(d.decisionSentences(), func(sentence string) bool { return !formulaPattern().MatchString(sentence) })
	var all []decision.Rejection
	for at, o := range options {
		if o.isRejected || len(c.chosen) > 0 && !c.keeps(at) {
			all = append(all, o.rejection(remarks))
		}
	}
	for _, o := range slices.Concat(d.rejectedOutright(options, c), d.alternatives()) {
		all = append(all, o.rejection(nil))
	}
	all = lists.Filter(all, func(r decision.Rejection) bool { return !isNothing(r.Option) })
	all = lists.Join(all, func(r decision.Rejection) string { return plain(r.Option) }, joinRejections)
	return all[:min(len(all), maxOptions)]
}

func joinRejections(first, later decision.Rejection) decision.Rejection {
	first.WhyNot = cmp.Or(later.WhyNot, first.WhyNot)
	return first
}

// everywhere returns the record's sections with a role, and those in its decision.
func (d *document) everywhere(r role) []*section {
	found := d.find(r)
	for _, s := range slices.Concat(d.find(decided), d.find(rationale)) {
		found = append(found, s.parts(r)...)
	}
	for _, s := range d.find(context) {
		inContext, _ := labelled(s.blocks, r)
		found = append(found, inContext...)
	}
	for _, s := range slices.Concat(d.find(considered), d.find(alternatives)) {
		found = append(found, findAll(s.subs, r)...)
	}
	return lists.Unique(found)
}

// rejectedOutright returns what the record calls rejected, under a heading or in its decision.
func (d *document) rejectedOutright(options []option, c choice) []option {
	var all []option
	for _, s := range d.everywhere(rejected) {
		all = append(all, lists.Filter(losersIn(s), func(o option) bool { return !o.isChosen })...)
	}
	all = append(all, whyNotSections(d.sections)...)
	for _, sentence := range d.decisionSentences() {
		all = append(all, lists.Filter(rejectedIn(sentence), func(o option) bool { return len(c.chosen) == 0 || sameOption(o, options) >= 0 })...)
	}
	return lists.Map(all, func(o option) option { return underKnownName(o, options) })
}

var whyNotTitlePattern = pattern.Lazy(`(?i)^why not (?:just |simply )?(?:use )?(.{2,80}?)\??$`)

// whyNotSections reads headings such as "Why not Redis?".
func whyNotSections(sections []*section) (all []option) {
	for _, s := range sections {
		if m := whyNotTitlePattern().FindStringSubmatch(s.title); m != nil && s.role == other {
			all = append(all, newOption(m[1], *s))
		} else if !s.role.holdsOptions() && !isOptionTitle(s.title) {
			all = append(all, whyNotSections(s.subs)...)
		}
	}
	return all
}

func (d *document) decisionSentences() []string {
	var all []string
	for _, b := range d.decision.allBlocks(notOfDecision...) {
		all = append(all, sentences(decision.Clean(b.Text))...)
	}
	return all
}

func rejectedIn(sentence string) []option {
	m := rejectionPattern().FindStringSubmatch(sentence)
	if m == nil || pronounPattern().MatchString(plain(m[1]+m[2]+m[3])) {
		return nil
	}
	return []option{newOption(m[1]+m[2]+m[3], section{blocks: []outline.Block{{Text: m[4] + m[5] + m[6]}}})}
}

// underKnownName gives "Option 2" the name that it has among options.
func underKnownName(o option, options []option) option {
	at := sameOption(o, options)
	if at >= 0 && (isBareOptionLabel(o.name) || share(o.name, options[at].name) == 1) {
		o.name = options[at].name
	}
	if at := within(o.name, options); len(at) == 1 && share(o.name, options[at[0]].name) > 0.6 {
		o.name = options[at[0]].name
	}
	return o
}

// losersIn does not take a list for options if it follows prose that does not announce it.
func losersIn(s *section) []option {
	if s.isInline {
		return []option{blockOption(s.blocks[0], s.blocks[1:], opensOption)}
	}
	start := slices.IndexFunc(s.blocks, func(b outline.Block) bool { return b.Depth > 0 })
	if start > 0 && len(s.subs) == 0 && len(leadOptions(s.blocks)) == 0 && !announcesList(s.blocks[start-1], s.blocks[start]) {
		return nil
	}
	return optionsIn(s)
}

var announcePattern = pattern.Lazy(`(?i)\b(?:alternatives|options|approaches|considered|rejected)\b`)

func announcesList(before, first outline.Block) bool {
	_, _, isBold := lead(first)
	return isBold || announcePattern().MatchString(before.Text)
}

// alternatives leaves out one that may be the decision itself, which some teams
// list with the others. Any that is called "Option" may be, until one is told.
func (d *document) alternatives() []option {
	if d.standing.isRefusal() {
		return nil // they may be what was done instead
	}
	var options []option
	for _, s := range d.everywhere(alternatives) {
		options = append(options, losersIn(s)...)
	}
	if len(options) == 0 || len(options) > maxOptions {
		return nil
	}
	taken := d.takenAmong(options)
	var losers []option
	for at, o := range options {
		mayBeTaken := slices.Contains(taken, at) || len(taken) == 0 && o.isCalledOption
		if !mayBeTaken || o.isRejected || o.statedReason() != "" {
			losers = append(losers, o)
		}
	}
	return losers
}

// takenAmong returns the options that are chosen, or much like the title and the decision's first sentence.
func (d *document) takenAmong(options []option) []int {
	opening := beforeContrast(d.title) + " " + beforeContrast(cmp.Or(d.decisionSentences()...))
	alike := where(options, func(o option) bool { return o.saysItIsChosen() || share(o.shortName(), opening) > 0.75 })
	return append(alike, readChoice(d.decision, options).chosen...)
}
