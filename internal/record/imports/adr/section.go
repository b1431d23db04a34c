package adr

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/record/imports/outline"
)

// section is a heading with its text and the sections within it.
type section struct {
	title  string
	role   role
	blocks []outline.Block
	subs   []*section
	// isInline is set if the text begins on the line of its label.
	isInline bool
}

// nest makes a tree of sections, by their levels.
func nest(flat []outline.Section) []*section {
	var all []*section
	for len(flat) > 0 {
		end := 1
		for end < len(flat) && flat[end].Level > flat[0].Level {
			end++
		}
		s := newSection(flat[0])
		s.subs = nest(flat[1:end])
		all, flat = append(all, s), flat[end:]
	}
	return all
}

// newSection takes what follows the colon in "Status: Accepted" for the first of its text.
func newSection(flat outline.Section) *section {
	s := &section{title: flat.Title, role: roleOf(flat.Title), blocks: flat.Blocks}
	label, rest, _ := strings.Cut(flat.Title, ": ")
	switch r := roleOf(label); r {
	case decided, context, status:
		if rest != "" {
			s.title, s.role = label, r
			s.blocks = slices.Concat([]outline.Block{{Text: strings.TrimSuffix(rest, ".") + "."}}, flat.Blocks)
		}
	}
	return s
}

// findAll returns the sections with a role that are nearest to the top. It does
// not look into options, which may have a "Decision" or a "Status" of their own.
func findAll(sections []*section, r role) []*section {
	var found, below []*section
	for _, s := range sections {
		if s.role == r {
			found = append(found, s)
		} else if !s.role.holdsOptions() && !isOptionTitle(s.title) {
			below = append(below, s.subs...)
		}
	}
	if found != nil || below == nil {
		return found
	}
	return findAll(below, r)
}

func (s *section) ownBlocks() []outline.Block {
	if s == nil {
		return nil
	}
	return s.blocks
}

// allBlocks includes the subsections, each behind its title, but for those with one of the roles.
func (s *section) allBlocks(except ...role) []outline.Block {
	if s == nil {
		return nil
	}
	blocks := slices.Clone(s.blocks)
	for _, sub := range s.subs {
		inner := sub.allBlocks(except...)
		if !slices.Contains(except, sub.role) && prose(inner) != "" {
			blocks = append(blocks, outline.Block{Text: asLabel(sub.title)})
			blocks = append(blocks, inner...)
		}
	}
	return blocks
}

func asLabel(title string) string {
	if strings.HasSuffix(title, "?") {
		return title
	}
	return strings.TrimRight(title, ":.") + ":"
}

// proseOf returns the text of sections, with their titles if there are several.
func proseOf(sections []*section, except ...role) string {
	if len(sections) == 1 {
		return prose(sections[0].allBlocks(except...))
	}
	return prose((&section{subs: sections}).allBlocks(except...))
}
