package adr

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	// titlePrefixPattern finds what stands before a title: "2. ", "ADR-0002: ", "[SHOP-ADR-7]", "Decision record: ".
	titlePrefixPattern = pattern.Lazy(`(?i)^(?:[\[(]?(?:\w+-)?(?:adr|dr|decision(?: record)?|architectur(?:e|al) decision(?: record)?)[ _#:-]*(?:[a-z]+-)?(?:\d+(?:\.\d+)?[a-z]?|x+|n{3,}|\{[^}]*\}|\[[^\]]*\]|<[^>]*>)[\])]?(?:\s*[.:|—–-]+\s*|\s+|$)` +
		`|(?:adr|decision(?: record)?|architectur(?:e|al) decision(?: record)?(?: \(adr\))?|title)(?:\s*(?::|\s[—–-])\s*|$)` +
		`|\d{4}-\d\d-\d\d\s*[:—–-]?\s+|#?\d+\s*[.:)|—–-]+\s+|0\d+(?:[\s_-]+|$)|\[\d+\]\s*[:—–-]?\s+)`)
	// projectPattern finds a project's name before such a prefix.
	projectPattern     = pattern.Lazy(`(?i)^[^:]{1,30}? [—–-] ((?:\w+-)?adr[ -](?:\w+-)?\d|architectur(?:e|al) decision record)`)
	titleSuffixPattern = pattern.Lazy(`\s*(?:[\[(]([^\[\]()]+)[\])]|\s[—–-]\s([^—–]+))$`)
	titleTagPattern    = pattern.Lazy(`^[\[(]([^\[\]()]+)[\])]:?\s+|^([A-Za-z]+):\s+`)
)

// takeTitle returns the sections after the headings that make the title.
func (d *document) takeTitle(flat []outline.Section) []outline.Section {
	for len(flat) > 0 && d.title == "" && d.isTitle(flat[0], flat[1:]) {
		d.setTitle(flat[0].Title)
		d.intro = append(d.intro, flat[0].Blocks...)
		if plain(flat[0].Title) == "title" && len(flat[0].Blocks) > 0 {
			d.setTitle(decision.Clean(flat[0].Blocks[0].Text))
		}
		flat = flat[1:]
	}
	return flat
}

// isTitle takes a heading such as "State" for a title only if it stands above all the others.
func (d *document) isTitle(s outline.Section, later []outline.Section) bool {
	isTop := s.Level == 1 && len(later) > 0 && !slices.ContainsFunc(later, func(other outline.Section) bool { return other.Level == 1 })
	isFree := newSection(s).role == other && plain(s.Title) != "date"
	if d.fact("title") != "" {
		return s.Level == 1 && isFree
	}
	return isFree || isTop || s.Level == 1 && newSection(s).role == decided && strings.Contains(s.Title, ": ")
}

func (d *document) setTitle(title string) {
	if strings.HasPrefix(title, "~~") && strings.HasSuffix(title, "~~") {
		d.titleStatus = "Withdrawn: the title is struck out"
	}
	title = d.cutTitleStatus(strings.ReplaceAll(title, "~~", ""), titleTagPattern())
	title = projectPattern().ReplaceAllString(title, "$1")
	for titlePrefixPattern().FindString(title) != "" {
		title = titlePrefixPattern().ReplaceAllString(title, "")
	}
	d.title = d.cutTitleStatus(d.cutTitleStatus(title, titleTagPattern()), titleSuffixPattern())
}

func (d *document) cutTitleStatus(title string, place *regexp.Regexp) string {
	m := place.FindStringSubmatch(title)
	if m == nil || !isStatus(m[1]+m[2]) {
		return title
	}
	d.titleStatus = m[1] + m[2]
	return strings.Replace(title, m[0], "", 1)
}
