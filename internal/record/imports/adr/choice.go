package adr

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	// formulaPattern finds MADR's "Chosen option:", and its like.
	formulaPattern = pattern.Lazy(`(?i)^\W*(?:choo?sen(?: options?| alternative| solution| approach)?|(?:selected|preferred) (?:option|alternative|solution|approach))\b(?: is\b)?:? ?`)
	quotedPattern  = pattern.Lazy(`^["“„'‘«](.+?)["”“'’»](?:[,.]? because\b:?|\.|$) ?`)
	becausePattern = pattern.Lazy(`(?i)[,.]? because\b:? ?`)
	// contrastPattern finds where a sentence turns from what was chosen to its reasons, or to what was not.
	contrastPattern = pattern.Lazy(`(?i)\b(?:because|since|over|instead|rather than|unlike|compared|versus|vs|while|whereas|but|not|no|never|neither|against|reject\w*|ruled out|discard\w*|from|replac\w+|drop|remove|stop|deprecate|avoid|as (?:it|option|they|this))\b|n['’]t\b`)
	// choosingPattern finds the words with which a sentence takes an option.
	choosingPattern = pattern.Lazy(`(?i)\b(?:cho+sen?|select(?:ed)?|pick(?:ed)?|opt(?:ed)?|decided?|agreed|go(?:ing)? (?:with|for)|went with|adopt(?:ed|ing)?|use|using|implement|preferred|proceed|introduce|(?:switch|move|migrate) to)\b|^\W*option\b`)
	mixPattern      = pattern.Lazy(`(?i)\b(?:merge|mix|hybrid|combin\w+|both|between)\b`)
	bestPattern     = pattern.Lazy(`(?i)^(?:it )?(?:comes|came) out best\W*(?:see below)?\W*`)
)

// choice is what the decision says was chosen.
type choice struct {
	// name is empty unless the decision follows the formula "Chosen option: X, because Y".
	name, because string
	// chosen holds positions among the options. It is empty if they cannot be told.
	chosen []int
	// spared are the options that may be a part of what was chosen.
	spared []int
}

func readChoice(decided *section, options []option) choice {
	blocks := decided.ownBlocks()
	at := slices.IndexFunc(blocks, func(b outline.Block) bool { return formulaPattern().MatchString(b.Text) })
	var c choice
	switch {
	case at >= 0:
		c = formulaChoice(blocks[at:], options)
	case len(options) == 0:
	case prose(blocks) == "" && decided != nil && len(lists.Filter(decided.subs, isQuestion)) > 1:
	default:
		c = proseChoice(prose(decided.allBlocks(notOfDecision...)), options)
	}
	marked := where(options, option.saysItIsChosen)
	if len(c.chosen) == 0 {
		c.chosen = marked
	} else {
		c.spared = append(c.spared, marked...)
	}
	c.spareIngredients(options)
	return c
}

// isQuestion reports whether a section within the decision may settle a question of its own.
func isQuestion(s *section) bool { return s.role == other }

func formulaChoice(blocks []outline.Block, options []option) choice {
	var c choice
	c.name, c.because = cutChosen(blocks)
	bare := optionLabelPattern().ReplaceAllString(c.name, "")
	c.chosen = where(options, func(o option) bool { return plain(o.name) == plain(bare) })
	if len(c.chosen) > 0 {
		return c
	}
	c.chosen = byLabel(c.name, withLabels(options))
	if len(c.chosen) == 1 && len(named(bare, options)) <= 1 {
		return c
	}
	if len(c.chosen) == 0 {
		c.chosen = named(bare, options)
	}
	c.spared = where(options, func(o option) bool { return share(o.shortName(), bare) > 0.6 })
	return c
}

// cutChosen splits what follows the formula into the option and the rest.
func cutChosen(blocks []outline.Block) (name, rest string) {
	opening := formulaPattern().ReplaceAllString(prose(blocks[:1]), "")
	if opening == "" && len(blocks) > 1 {
		opening, blocks = prose(blocks[1:2]), blocks[1:]
	}
	name, rest = cutOpening(opening)
	return strings.Trim(name, `"“”.,: `), strings.TrimSpace(rest + " " + prose(blocks[1:]))
}

func cutOpening(opening string) (name, rest string) {
	if m := quotedPattern().FindStringSubmatch(opening); m != nil {
		return m[1], opening[len(m[0]):]
	}
	name, rest = cutSentence(opening)
	if at := becausePattern().FindStringIndex(name); at != nil {
		return name[:at[0]], opening[at[1]:]
	}
	return name, rest
}

// proseChoice reads a decision that opens with "We chose option 2" or "We will
// use Redis". It spares each option that the decision names without turning from it.
func proseChoice(text string, options []option) choice {
	var c choice
	for i, sentence := range sentences(remarkPattern().ReplaceAllStringFunc(text, unlessContrast)) {
		taken := beforeContrast(sentence)
		found := byLabel(taken, options)
		if len(found) == 0 {
			found = within(taken, options)
		}
		isBare := len(found) == 1 && share(optionLabelPattern().ReplaceAllString(taken, ""), options[found[0]].name) == 1
		if i == 0 && (isBare || choosingPattern().MatchString(taken)) && !isTurnedDown(sentence) {
			c.chosen = found
		} else if !isTurnedDown(sentence) {
			c.spared = append(c.spared, found...)
		}
	}
	return c
}

// unlessContrast drops a remark such as "(not ours)", which does not turn its sentence.
func unlessContrast(remark string) string {
	if contrastPattern().MatchString(remark) {
		return ""
	}
	return remark
}

func beforeContrast(sentence string) string {
	at := contrastPattern().FindStringIndex(sentence)
	if at == nil {
		return sentence
	}
	return sentence[:at[0]]
}

// isTurnedDown reports whether a sentence says no to its own subject, as in "Option 1 was not chosen".
func isTurnedDown(sentence string) bool {
	turn := plain(contrastPattern().FindString(sentence))
	isNo := slices.Contains([]string{"not", "n t", "never", "ruled out"}, turn) || strings.HasPrefix(turn, "reject") || strings.HasPrefix(turn, "discard")
	return isNo && !strings.HasSuffix(strings.TrimSuffix(strings.TrimSpace(beforeContrast(sentence)), " and"), ",")
}

// spareIngredients spares the options that a chosen one, such as "A mix of 1 and 3", is made of.
func (c *choice) spareIngredients(options []option) {
	for _, at := range c.chosen {
		name := options[at].name
		if mixPattern().MatchString(name) {
			c.spared = slices.Concat(c.spared, within(name, options), where(options, func(o option) bool { return mentions(name, o.label) }))
		}
	}
}

func (c choice) keeps(at int) bool {
	return slices.Contains(c.chosen, at) || slices.Contains(c.spared, at)
}
