package adr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	// optionLabelPattern finds "Option B: ", "2. " or "(b) " before the name of an option.
	optionLabelPattern = pattern.Lazy(`(?i)^\W*?(?:(?:option|alternative|approach|solution|proposal) #?(\d\d?[a-z]?|[a-z])\b[ :.)—–-]*|\(?(\d\d?|[a-z])[.):]\s+|(\d\d?) [—–-] )`)
	// markPattern finds "(chosen)", "[rejected]" or a tick beside the name of an option.
	markPattern = pattern.Lazy(`(?i)\s*(?:[(\[]\W*|[—–-]\s+|^)(?:(chosen|selected|accepted|adopted|preferred|recommended|winner|this (?:adr|decision|proposal))|(rejected|discarded|declined|not (?:chosen|selected)))(?: (?:option|approach|solution))?(?:\W*[)\]]|:|\W*$)|\s*(✅|✔️?|✓|⭐)|\s*(❌|✗)`)
)

// option is one of the ways that a record weighs.
type option struct {
	// label is the number or the letter by which the record refers to it.
	label, name string
	// text is what the record says of it.
	text section
	// isChosen and isRejected are set if it is marked so.
	isChosen, isRejected bool
	// isCalledOption is set if its title begins with that word.
	isCalledOption bool
}

func isOptionTitle(title string) bool {
	m := optionLabelPattern().FindStringSubmatch(title)
	return m != nil && m[1] != ""
}

func isBareOptionLabel(text string) bool {
	return isOptionTitle(text) && optionLabelPattern().ReplaceAllString(text, "") == ""
}

func newOption(title string, text section) option {
	o := option{text: text, isCalledOption: strings.HasPrefix(plain(title), "option ")}
	for _, m := range markPattern().FindAllStringSubmatch(title, -1) {
		o.isChosen = o.isChosen || m[1]+m[3] != ""
		o.isRejected = o.isRejected || m[2]+m[4] != ""
	}
	o.isRejected = o.isRejected || slices.ContainsFunc(text.blocks, func(b outline.Block) bool { return rejectedTextPattern().MatchString(plain(b.Text)) })
	o.name = strings.TrimSpace(markPattern().ReplaceAllString(strings.ReplaceAll(title, "~~", ""), ""))
	if m := optionLabelPattern().FindStringSubmatch(o.name); m != nil {
		o.label = strings.ToLower(m[1] + m[2] + m[3])
		o.name = cmp.Or(o.name[len(m[0]):], o.name)
	}
	o.name = strings.TrimRight(o.name, ".: ")
	if isBareOptionLabel(o.name) {
		o.name = cmp.Or(o.loneSentence(), o.name)
	}
	return o
}

// loneSentence returns the description of an option, if that is short enough to be its name.
func (o option) loneSentence() string {
	blocks := lists.Filter(o.text.blocks, func(b outline.Block) bool { return b.Text != "" })
	if len(blocks) != 1 || len(sentences(o.description())) != 1 || len(o.description()) > maxName {
		return ""
	}
	return strings.TrimRight(o.description(), ".: ")
}

// options returns all that the record weighs, with what its other parts say of each.
func (d *document) options() []option {
	var options, details []option
	for _, s := range d.find(considered) {
		listed, headed := listedOptions(s.blocks), headedOptions(s.subs)
		if len(listed) > 1 && len(listed) >= len(headed) && len(leadOptions(s.blocks)) == 0 {
			options, details = append(options, listed...), append(details, headed...)
		} else {
			options = append(options, optionsIn(s)...)
		}
	}
	for _, s := range d.find(comparison) {
		details = append(details, headedOptions(s.subs)...)
		details = append(details, lists.Filter(leadOptions(s.blocks), func(o option) bool { return o.isCalledOption })...)
	}
	details = append(details, d.looseOptions()...)
	switch {
	case max(len(options), len(details)) > maxOptions:
		return nil // a list of something else
	case options == nil:
		return details
	}
	return withDetails(options, details)
}

// looseOptions reads headings such as "Option A" under no heading for options.
// Several series of them answer several questions, and are left alone.
func (d *document) looseOptions() []option {
	all := optionSeries(d.sections)
	if len(all) != 1 {
		return nil
	}
	return all[0]
}

func optionSeries(sections []*section) [][]option {
	var all [][]option
	if slices.ContainsFunc(sections, func(s *section) bool { return isOptionTitle(s.title) }) {
		all = append(all, headedOptions(sections))
	}
	for _, s := range sections {
		if !s.role.holdsOptions() && !isOptionTitle(s.title) {
			all = append(all, optionSeries(s.subs)...)
		}
	}
	return all
}
