package adr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

var (
	// argumentPattern finds "Bad, because ..." and its like.
	argumentPattern = pattern.Lazy(`(?i)^\W*(good|bad|neutral|pro|con)\W*(?:because\b|:)\s*(.*)`)
	// againstPattern finds where a text begins to say why its option was rejected.
	againstPattern = pattern.Lazy(`(?i)\b(?:rejected|discarded|dismissed|ruled out|not (?:chosen|selected)|why not|reasons? for rejection)(?:,? (?:because|since|as)\b:?|:| [—–-])\s*(.*)`)
	// rejectedTextPattern matches the words of a text that declares its own option rejected.
	rejectedTextPattern = pattern.Lazy(`^(?:(?:decision|verdict|status|outcome|result) )?(?:rejected|not chosen)(?:$| (?:because|since|as|due to|for)\b)`)
	// chosenTextPattern matches the words of a text that declares its own option the chosen one.
	chosenTextPattern = pattern.Lazy(`^(?:(?:decision|verdict|status|outcome|result) )?(?:chosen|selected|accepted|adopted)\b|^decision (?:use|adopt|keep)\b|\bthis (?:is|was) the (?:chosen|selected|preferred) |\bthis (?:option|approach) (?:is|was) (?:chosen|selected)|\bwe (?:chose|selected) this\b`)
)

func isArgument(b outline.Block) bool {
	return argumentPattern().MatchString(b.Text) || labelRole(b) == pros || labelRole(b) == cons
}

// arguments joins what is said for an option, or against it.
func (o option) arguments(side role) string {
	var found []string
	for _, s := range o.text.parts(side) {
		found = append(found, lists.Map(s.blocks, func(b outline.Block) string { return b.Text })...)
	}
	for _, b := range o.text.allBlocks() {
		m := argumentPattern().FindStringSubmatch(decision.Clean(b.Text))
		if m != nil && roleOf(m[1]) == side {
			found = append(found, m[2])
		}
	}
	found = lists.Map(found, func(text string) string { return wholeReason(strings.TrimRight(argumentText(text), ".;")) })
	return strings.Join(lists.Unique(lists.Filter(found, func(text string) bool { return !isNothing(text) })), "; ")
}

// wholeReason gives back the first word of "because of".
func wholeReason(text string) string {
	if strings.HasPrefix(text, "of ") {
		return "because " + text
	}
	return text
}

func argumentText(text string) string {
	return argumentPattern().ReplaceAllString(decision.Clean(text), "$2")
}

// description is what is said of an option, but for what speaks for it.
func (o option) description() string {
	_, blocks := labelled(o.text.allBlocks(pros), pros)
	return prose(lists.Filter(blocks, func(b outline.Block) bool { return !isArgument(b) }))
}

// whyNot prefers a stated reason to the drawbacks, those to what the decision
// holds against the option, and that to its description.
func (o option) whyNot(remarks []string) string {
	against := lists.Filter(remarks, func(sentence string) bool {
		return mentions(sentence, o.shortName()) && !mentions(beforeContrast(sentence), o.shortName())
	})
	described := o.description()
	if strings.TrimRight(described, ".") == o.name {
		described = ""
	}
	return cmp.Or(o.statedReason(), o.arguments(cons), strings.Join(against, " "), described)
}

// statedReason returns what follows "rejected because", with the list below it.
func (o option) statedReason() string {
	blocks := o.text.allBlocks()
	for i, b := range blocks {
		m := againstPattern().FindStringSubmatch(decision.Clean(b.Text))
		if m == nil {
			continue
		}
		end := slices.IndexFunc(append(blocks[i+1:], outline.Block{}), func(next outline.Block) bool { return next.Depth <= b.Depth })
		return wholeReason(strings.TrimSpace(m[1] + " " + prose(blocks[i+1:i+1+end])))
	}
	return ""
}

// shortName leaves out remarks in brackets.
func (o option) shortName() string { return remarkPattern().ReplaceAllString(o.name, "") }

func (o option) saysItIsChosen() bool {
	return o.isChosen || slices.ContainsFunc(o.text.allBlocks(), func(b outline.Block) bool { return chosenTextPattern().MatchString(plain(b.Text)) })
}

func (o option) rejection(remarks []string) decision.Rejection {
	// The format would take a colon and a space for the end of the option.
	name := strings.ReplaceAll(o.name, ": ", " – ")
	return decision.Rejection{Option: textfile.Shorten(name, maxWhyNot), WhyNot: textfile.Shorten(o.whyNot(remarks), maxWhyNot)}
}

// withDetails gives each option what another part of the record says under the same name or label.
func withDetails(options, details []option) []option {
	for _, detail := range details {
		at := sameOption(detail, options)
		if at < 0 {
			continue
		}
		o := &options[at]
		o.text = section{blocks: slices.Concat(o.text.blocks, detail.text.blocks), subs: slices.Concat(o.text.subs, detail.text.subs)}
		o.isChosen, o.isRejected = o.isChosen || detail.isChosen, o.isRejected || detail.isRejected
		o.label = cmp.Or(o.label, detail.label)
	}
	return options
}

func sameOption(o option, options []option) int {
	if at := named(o.name, options); len(at) == 1 {
		return at[0]
	}
	return slices.IndexFunc(options, func(other option) bool { return o.label != "" && other.label == o.label })
}
