package adr

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

// asideTitlePattern matches the words of a heading among options that is not one.
var asideTitlePattern = pattern.Lazy(`^(?:examples?|summary|overview|preamble|introduction|comparison(?: \w+)?|evaluation|analysis|discussion|assumptions|requirements|open questions|trade ?offs|(?:alternatives|options) for .*|(?:how|where|when|what|which) to .*)$`)

var optionColumnPattern = pattern.Lazy(`^(?:rejected )?` + choices + `(?: considered)?$`)

// optionsIn reads subheadings, or else a list, bold paragraphs or a table.
func optionsIn(s *section) []option {
	for _, found := range [][]option{headedOptions(s.subs), leadOptions(s.blocks), listedOptions(s.blocks), tableOptions(s.blocks)} {
		found = lists.Filter(found, func(o option) bool { return !isNothing(o.name) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// headedOptions gives "Pros" and "Cons" to the option above them. If some
// headings say "Option", the others are none.
func headedOptions(subs []*section) []option {
	areLabelled := slices.ContainsFunc(subs, func(s *section) bool { return isOptionTitle(s.title) })
	var all []option
	for _, s := range subs {
		switch {
		case isOptionTitle(s.title), s.role == other && (!areLabelled || optionLabelPattern().MatchString(s.title)) && !asideTitlePattern().MatchString(plain(s.title)):
			all = append(all, newOption(s.title, *s))
		case len(all) > 0 && (s.role == pros || s.role == cons):
			last := &all[len(all)-1].text
			last.subs = append(slices.Clone(last.subs), s)
		}
	}
	return all
}

func listedOptions(blocks []outline.Block) []option {
	ends := func(next outline.Block) bool { return next.Depth <= 1 }
	if areItemsHeadings(blocks) {
		ends = func(next outline.Block) bool { return next.Depth == 1 }
	}
	var all []option
	for i, b := range blocks {
		if b.Depth == 1 && !isArgument(b) {
			all = append(all, blockOption(b, blocks[i+1:], ends))
		}
	}
	return all
}

// areItemsHeadings reports whether each item of a list is followed by a paragraph, which is then about it.
func areItemsHeadings(blocks []outline.Block) bool {
	for i, b := range blocks {
		if b.Depth == 1 && (i+1 == len(blocks) || blocks[i+1].Depth > 0) {
			return false
		}
	}
	return true
}

// leadOptions reads paragraphs that begin in bold or with "Option", where no list comes before them.
func leadOptions(blocks []outline.Block) []option {
	var all []option
	for i, b := range blocks {
		if b.Depth > 0 && all == nil {
			break
		}
		if opensOption(b) {
			all = append(all, blockOption(b, blocks[i+1:], opensOption))
		}
	}
	return all
}

func opensOption(b outline.Block) bool {
	_, _, isBold := lead(b)
	return b.Depth == 0 && (isBold || isOptionTitle(b.Text)) && labelRole(b) == other
}

// blockOption reads the option that a block names, with the blocks after it up to one that ends it.
func blockOption(b outline.Block, after []outline.Block, ends func(outline.Block) bool) option {
	if end := slices.IndexFunc(after, ends); end >= 0 {
		after = after[:end]
	}
	name, rest := cutName(b)
	o := newOption(name, section{blocks: slices.Concat([]outline.Block{{Text: rest, Depth: b.Depth}}, after)})
	if b.Number > 0 && o.label == "" {
		o.label = strconv.Itoa(b.Number)
	}
	return o
}

// cutName splits an option from what is said of it, at a label or else after a sentence.
func cutName(b outline.Block) (name, rest string) {
	name, rest = cutLabel(b)
	mark := markPattern().FindStringIndex(" " + rest)
	if mark != nil && mark[0] == 0 {
		return name + " " + rest[:mark[1]-1], strings.TrimLeft(rest[mark[1]-1:], " :.,—–-")
	}
	label := optionLabelPattern().FindString(name)
	first, more := cutSentence(name[len(label):])
	if more != "" {
		_, rest, _ = strings.Cut(decision.Clean(b.Text), first)
	}
	return label + first, strings.TrimSpace(rest)
}

// tableOptions reads a table that has an option in each row.
func tableOptions(blocks []outline.Block) []option {
	at := slices.IndexFunc(blocks, func(b outline.Block) bool {
		return len(b.Rows) > 1 && optionColumnPattern().MatchString(plain(b.Rows[0][0]))
	})
	if at < 0 {
		return nil
	}
	rows := blocks[at].Rows
	return lists.Map(rows[1:], func(row []string) option {
		texts := columnStatements(rows[0][1:], [][]string{row[1:]})
		return newOption(row[0], section{blocks: lists.Map(texts, func(text string) outline.Block { return outline.Block{Text: text, Depth: 1} })})
	})
}
