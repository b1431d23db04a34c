package adr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// factKeys are the names of the metadata that is read.
const factKeys = `(?:(?:current|decision|adr|page)[ _-])?status|state|date(?:[ _-](?:accepted|decided|approved|created|of decision))?|(?:decision|creation|approval)[ _-]date|created|revdate|` +
	`deciders?|decision[ _-]makers?|authors?|title|draft|super[sc]edes|super[sc]eded[ _-]?by|replaces|replaced[ _-]by`

var (
	factKeyPattern = pattern.Lazy(`(?i)^\W*(?:` + factKeys + `)\W*$`)
	factPattern    = pattern.Lazy(`(?i)^[^\pL\d]*(` + factKeys + `)(?:\s*[:：]\s*|\s+[—–-]\s+|$)(.*)`)
)

// fact splits a line of metadata. The key is "" for any other line.
func (l line) fact() (key, value string) {
	m := factPattern().FindStringSubmatch(l.text)
	if m == nil {
		return "", ""
	}
	return plain(m[1]), m[2]
}

// facts returns the values that one of keys has, by the order of the keys.
func (d *document) facts(keys ...string) []string {
	lines := slices.Concat(d.front, d.head, d.sectionLines(status))
	var values []string
	for _, want := range keys {
		for _, l := range lines {
			if key, value := l.fact(); key == want && value != "" {
				values = append(values, value)
			}
		}
		for _, s := range d.sections {
			if plain(s.title) == want {
				values = append(values, prose(s.blocks))
			}
		}
	}
	return values
}

func (d *document) fact(key string) string { return cmp.Or(d.facts(key)...) }

func (d *document) sectionLines(r role) []line {
	var all []line
	for _, s := range findAll(d.sections, r) {
		all = append(all, linesOf(s.blocks)...)
	}
	return all
}

func (d *document) author() string {
	for _, key := range []string{"decision makers", "decision maker", "deciders", "decider", "author", "authors"} {
		names := lists.Filter(d.facts(key), func(name string) bool { return !isNothing(name) })
		if len(names) > 0 {
			return textfile.Shorten(strings.Join(lists.Unique(names), ", "), maxWhyNot)
		}
	}
	return ""
}
