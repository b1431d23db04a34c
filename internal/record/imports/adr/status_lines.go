package adr

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
)

// statusValues returns the values of the lines "Status: ...".
func statusValues(lines []line) []line {
	var all []line
	for _, l := range lines {
		if key, value := l.fact(); isStatusKey(key) {
			all = append(all, line{value, l.links})
		}
	}
	return all
}

// shownStatusLines returns what a reader sees under the name of a status.
func (d *document) shownStatusLines() []line {
	all := statusValues(d.head)
	for _, s := range d.find(status) {
		all = append(all, line{})
		for _, l := range linesOf(s.allBlocks()) {
			if key, value := l.fact(); isStatusKey(key) {
				l.text = value
			}
			all = append(all, l)
		}
	}
	if all != nil || statusValues(d.front) != nil {
		return all
	}
	return d.strayStatusLines()
}

// strayStatusLines finds "Status: ..." in the text of a record that has it nowhere else.
func (d *document) strayStatusLines() []line {
	blocks := slices.Clone(d.intro)
	for _, s := range d.sections {
		if !s.role.holdsOptions() && !isOptionTitle(s.title) {
			blocks = append(blocks, s.blocks...)
		}
	}
	return lists.Filter(statusValues(linesOf(blocks)), func(l line) bool { return firstVerdict(l.text) != unknown })
}

func (d *document) statusLines() []line {
	return slices.Concat(d.shownStatusLines(), statusValues(d.front))
}

// isStatement rules out the lines of a status that are empty or about something else.
func isStatement(l line) bool {
	key, _ := l.fact()
	hasWords := !isSubjectOnly(plain(withoutStruck(l.text)))
	isOtherFact := key != "" && key != "draft" && !strings.HasSuffix(key, "by")
	return hasWords && !isOtherFact && !isEmptyField(l.text) && !uncheckedPattern().MatchString(l.text) && !asidePattern().MatchString(plain(l.text))
}

func isStatusKey(key string) bool { return key == "state" || strings.HasSuffix(key, "status") }
