package adr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// How much is taken over. The rest stays in the file.
const (
	maxProse   = 2000
	maxWhyNot  = 600
	maxName    = 120
	maxOptions = 32
)

// notOfDecision are the parts that have a field of their own, even where they stand within the decision.
var notOfDecision = []role{consequences, rationale, drivers, considered, alternatives, rejected, comparison, status, links}

func (d *document) setText(r *Record) {
	options := d.options()
	c := readChoice(d.decision, options)
	background := d.background()
	reason := cmp.Or(c.reason(options), proseOf(d.rationale(), alternatives, rejected))
	r.Because = textfile.Shorten(cmp.Or(reason, background), maxProse)
	r.Rejected = d.rejections(options, c)
	r.addDetail("Outcome", cmp.Or(c.outcome(options), d.outcome(c, options)))
	if reason != "" {
		r.addDetail("Context", background)
	}
	r.addDetail("Drivers", proseOf(d.find(drivers)))
	r.addDetail("Consequences", proseOf(d.find(consequences)))
	if len(r.Rejected) == 0 {
		r.addDetail("Alternatives", proseOf(slices.Concat(d.find(rejected), d.find(alternatives), d.find(deferred))))
	}
}

// background is the context or, for want of one, the sentences below the title.
func (d *document) background() string {
	if found := d.find(context); found != nil {
		return proseOf(found, decided, consequences, drivers, considered, alternatives, rejected, comparison, status)
	}
	return prose(lists.Filter(d.intro[:d.introEnd()], func(b outline.Block) bool {
		label, rest := cutAtMark(decision.Clean(b.Text))
		isField := rest != "" && len(words(label)) <= 3
		return b.Depth == 0 && !isField && len(words(b.Text)) > 5 && bannerVerdict(b.Text) == unknown
	}))
}

// rationale returns the reasons for the whole decision, and not those for one of its parts.
func (d *document) rationale() []*section {
	own := func(s *section) bool { return s.role == rationale }
	if found := lists.Filter(d.sections, own); len(found) > 0 {
		return found
	}
	if d.decision != nil && slices.ContainsFunc(d.decision.subs, own) {
		return lists.Filter(d.decision.subs, own)
	}
	found, _ := labelled(slices.Concat(d.intro, d.decision.ownBlocks()), rationale)
	if len(found) != 1 {
		return nil
	}
	return found
}

// outcome is the text of the decision, with the name of an option that it gives only by number.
func (d *document) outcome(c choice, options []option) string {
	text := prose(d.decision.allBlocks(notOfDecision...))
	if len(c.chosen) != 1 || share(options[c.chosen[0]].shortName(), text) == 1 {
		return text
	}
	return strings.TrimSpace(options[c.chosen[0]].name + ". " + text)
}

// outcome is empty unless the decision follows the formula.
func (c choice) outcome(options []option) string {
	if len(c.chosen) == 0 || len(labelsIn(c.name)) == 0 {
		return c.name
	}
	return strings.Join(lists.Map(c.chosen, func(at int) string { return options[at].name }), "; ")
}

// reason puts what speaks for the option in place of "comes out best (see below)".
func (c choice) reason(options []option) string {
	rest := bestPattern().ReplaceAllString(c.because, "")
	if rest == c.because || len(c.chosen) != 1 {
		return wholeReason(rest)
	}
	return cmp.Or(options[c.chosen[0]].arguments(pros), rest)
}

// addDetail leaves out what only repeats the title.
func (r *Record) addDetail(key, value string) {
	if !isNothing(value) && plain(value) != plain(r.Title) {
		r.Details = append(r.Details, decision.Field{Key: key, Value: textfile.Shorten(value, maxProse)})
	}
}
