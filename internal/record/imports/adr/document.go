package adr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/record/imports/outline"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

// document is a file, sorted into the parts of a record.
type document struct {
	name, title, date string
	// ownName, number and series are those of its name, by which other records refer to it.
	ownName, number, series string
	// titleStatus is what the title says of the status, as in "[Deprecated] Use SVN".
	titleStatus string
	// front holds the lines of the front matter, and head those that stand above
	// the sections or in one of metadata.
	front, head []line
	sections    []*section
	// intro is the text above the sections.
	intro []outline.Block
	// decision is nil if no section says what was decided.
	decision *section
	standing standing
}

func parse(f File) *document {
	parsed := outline.Parse(f.Name, withoutOwnNumber(f))
	d := &document{name: f.Name, front: linesOf(parsed.Front), intro: parsed.Sections[0].Blocks}
	d.ownName, d.number, d.series = OwnName(f.Name), Number(f.Name), series(f.Name)
	d.sections = nest(d.takeTitle(parsed.Sections[1:]))
	d.head = linesOf(d.intro[:d.introEnd()])
	for _, s := range findAll(d.sections, metadata) {
		d.head = append(d.head, linesOf(s.allBlocks())...)
	}
	d.setTitle(cmp.Or(d.title, d.fact("title"), titleFromName(d.name)))
	if isPlaceholder(d.title) && mentions(d.title, "template") && isNumbered(d.name) {
		d.title = titleFromName(d.name)
	}
	d.date = d.dateText()
	d.decision = d.findDecision()
	d.standing = d.findStanding()
	return d
}

var numberedSubjectPattern = pattern.Lazy(`\bADR[ -]?0*(\d+) (is|was|has been|supersedes|replaces)\b`)

// withoutOwnNumber words what a record says of itself by its number as "This ADR".
func withoutOwnNumber(f File) string {
	return numberedSubjectPattern().ReplaceAllStringFunc(f.Text, func(found string) string {
		m := numberedSubjectPattern().FindStringSubmatch(found)
		if m[1] != strings.TrimLeft(Number(f.Name), "0") {
			return found
		}
		return "This ADR " + m[2]
	})
}

// introEnd finds where the text begins in a record that has labels for headings.
func (d *document) introEnd() int {
	end := slices.IndexFunc(d.intro, func(b outline.Block) bool { return labelRole(b) == decided || labelRole(b) == context })
	if end < 0 || findAll(d.sections, decided) != nil {
		return len(d.intro)
	}
	return end
}

// find returns the sections with a role, or else the labelled paragraphs above the sections.
func (d *document) find(r role) []*section {
	found := findAll(d.sections, r)
	if found == nil {
		found, _ = labelled(d.intro, r)
	}
	return found
}

// findDecision returns the sections that say what was decided as one, or nil.
func (d *document) findDecision() *section {
	found := d.find(decided)
	if found == nil || isLoneStatus(proseOf(found)) {
		found = d.find(proposal)
		found = found[:min(1, len(found))]
	}
	if len(found) == 0 {
		return nil
	}
	return asDecision(found[0].blocks, slices.Concat(found[0].subs, found[1:]))
}

// asDecision leaves out the options that are weighed within a decision, and
// takes a lone subheading for its text.
func asDecision(blocks []outline.Block, subs []*section) *section {
	others := lists.Filter(subs, func(s *section) bool { return !isOptionTitle(s.title) })
	switch {
	case len(subs)-len(others) > 1 && len(blocks) > 0:
		subs = others
	case len(blocks) == 0 && len(subs) == 1 && len(subs[0].allBlocks()) == 0:
		blocks = []outline.Block{{Text: subs[0].title}}
	}
	return &section{blocks: blocks, subs: subs}
}
