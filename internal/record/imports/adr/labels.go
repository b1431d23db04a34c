package adr

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

// labelEndPattern finds the colon or the dash after a label.
var labelEndPattern = pattern.Lazy(`:(?:\s+|$)|\s+(?:[—–]|--?)\s+|—`)

// lead returns the bold words with which a block begins, and the rest.
func lead(b outline.Block) (label, rest string, ok bool) {
	if len(b.Bold) == 0 {
		return "", "", false
	}
	before, rest, found := strings.Cut(decision.Clean(b.Text), b.Bold[0])
	return strings.TrimSpace(before + strings.TrimRight(b.Bold[0], ":.")), rest, found && plain(before) == ""
}

// cutLabel splits a block after its bold words, or else at its first colon or dash.
func cutLabel(b outline.Block) (label, rest string) {
	label, rest, ok := lead(b)
	if ok && !isBareOptionLabel(label) {
		return label, strings.TrimLeft(rest, " :.,—–-")
	}
	return cutAtMark(decision.Clean(b.Text))
}

func cutAtMark(text string) (label, rest string) {
	for _, at := range labelEndPattern().FindAllStringIndex(text, -1) {
		label = text[:at[0]]
		isOpen := strings.Count(label, "`")%2 == 1 || strings.Count(label, "(") > strings.Count(label, ")")
		if !isOpen && !isBareOptionLabel(label) {
			return label, text[at[1]:]
		}
	}
	return text, ""
}

// labelled finds the sections that have a label in place of a heading, as in
// "**Cons:**" above a list. It returns the other blocks too.
func labelled(blocks []outline.Block, r role) (found []*section, others []outline.Block) {
	for len(blocks) > 0 {
		if labelRole(blocks[0]) != r {
			others, blocks = append(others, blocks[0]), blocks[1:]
			continue
		}
		end := labelledEnd(blocks)
		found, blocks = append(found, labelledSection(blocks[:end], r)), blocks[end:]
	}
	return found, others
}

// labelRole takes bold words for a label only if they stand apart from what follows.
func labelRole(b outline.Block) role {
	label, rest := cutLabel(b)
	if rest != "" && strings.Contains(decision.Clean(b.Text), label+" "+rest) {
		return other
	}
	return roleOf(label)
}

// labelledEnd counts the blocks that belong to the label of the first: those
// nested in it or, if no text follows at once, the paragraphs up to the next label.
func labelledEnd(blocks []outline.Block) int {
	_, rest := cutLabel(blocks[0])
	isHeading := rest == "" && blocks[0].Depth == 0 && len(blocks) > 1 && blocks[1].Depth == 0
	within := []role{other}
	if labelRole(blocks[0]) == consequences {
		within = append(within, pros, cons)
	}
	end := slices.IndexFunc(blocks[1:], func(b outline.Block) bool {
		return b.Depth <= blocks[0].Depth && (!isHeading || !slices.Contains(within, labelRole(b)))
	})
	if end < 0 {
		return len(blocks)
	}
	return end + 1
}

func labelledSection(blocks []outline.Block, r role) *section {
	label, rest := cutLabel(blocks[0])
	s := &section{title: label, role: r}
	if rest != "" {
		bold := lists.Filter(blocks[0].Bold, func(part string) bool { return strings.Contains(rest, part) })
		s.blocks = []outline.Block{{Text: rest, Bold: bold, Links: blocks[0].Links}}
		s.isInline = true
	}
	for _, b := range blocks[1:] {
		b.Depth -= blocks[0].Depth
		s.blocks = append(s.blocks, b)
	}
	return s
}

// parts returns the sections within s that have a role, by a heading or by a label.
func (s *section) parts(r role) []*section {
	found, _ := labelled(s.blocks, r)
	return append(found, findAll(s.subs, r)...)
}
