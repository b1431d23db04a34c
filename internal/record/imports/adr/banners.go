package adr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	// aboutItselfPattern matches the words of a sentence whose subject is the record.
	aboutItselfPattern = pattern.Lazy(`^` + subjectWords + `this (?:adr|decision|record|document) `)
	replacedByPattern  = pattern.Lazy(`^` + subjectWords + `(?:` + replacedWords + `|deprecated) ?by `)
	draftPattern       = pattern.Lazy(`^` + subjectWords + `(?:a |still )*(?:draft|proposed|work in progress|wip)$`)
)

// findStanding weighs the stated status against the banners, the title and the folder.
func (d *document) findStanding() standing {
	s := d.stated()
	for _, sign := range d.signs() {
		isFirstWord := s.said == "" && (s.verdict == accepted || sign.verdict == accepted)
		if sign.verdict == ended && s.verdict != ended || isFirstWord || sign.verdict == partial && s.verdict == accepted {
			s = sign
		}
	}
	if s.verdict == unknown && s.said == "" && d.hasOnlyAsides() {
		s.verdict = accepted
	}
	return s
}

// hasOnlyAsides reports whether the status says no more than "Supersedes ADR-3".
func (d *document) hasOnlyAsides() bool {
	return slices.ContainsFunc(d.statusLines(), func(l line) bool { return supersedesPattern().MatchString(l.text) })
}

// signs returns what the record says of its status outside a field of that name.
func (d *document) signs() []standing {
	all := []standing{
		{firstVerdict(d.titleStatus), d.titleStatus},
		{firstVerdict(folderStatus(d.name)), folderStatus(d.name)},
	}
	if text := proseOf(d.find(decided)); isLoneStatus(text) {
		all = append(all, standing{firstVerdict(text), text})
	}
	for _, l := range d.banners() {
		all = append(all, standing{bannerVerdict(l.text), l.text})
	}
	for _, l := range slices.Concat(d.head, d.statusLines()) {
		if doubtPattern().MatchString(withoutStruck(l.text)) && !mentions(l.text, "by this") && !isEmptyField(l.text) && !isLeadIn(l.text) {
			all = append(all, standing{partial, l.text})
		}
	}
	if plain(d.fact("draft")) == "true" {
		all = append(all, standing{provisional, "draft: true"})
	}
	return lists.Filter(all, func(s standing) bool { return s.verdict != unknown })
}

// banners returns the lines that may say what has become of the record: those at
// its top and, further down, those that clearly speak of it.
func (d *document) banners() []line {
	top := lists.Filter(slices.Concat(d.front, d.head), func(l line) bool {
		key, _ := l.fact()
		return key == "" || strings.HasSuffix(key, "by") || l.text == "DRAFT"
	})
	top = lists.Filter(top, func(l line) bool { return !d.isFrontOnly(l) })
	for _, s := range d.sections {
		if s.role == notice || verdictOf(plain(s.title), true) == ended && !s.role.holdsOptions() && strings.Contains(plain(s.title), " by") {
			top = append(top, line{text: s.title})
		}
	}
	return append(top, lists.Filter(d.remarks(), speaksOfRecord)...)
}

// isFrontOnly reports whether l is an entry of the front matter that is no status, such as "tags: deprecated".
func (d *document) isFrontOnly(l line) bool {
	isInFront := slices.ContainsFunc(d.front, func(f line) bool { return f.text == l.text })
	return isInFront && firstVerdict(l.text) != ended
}

// remarks returns the lines of the notices and links, and those that open the other parts.
func (d *document) remarks() []line {
	all := slices.Concat(d.sectionLines(notice), d.sectionLines(links), d.sectionLines(changelog))
	for _, s := range slices.Concat(d.find(context), d.find(decided)) {
		all = append(all, linesOf(s.blocks[:min(2, len(s.blocks))])...)
	}
	return all
}

func speaksOfRecord(l line) bool {
	first, _ := cutSentence(l.text)
	return aboutItselfPattern().MatchString(plain(first)) || replacedByPattern().MatchString(plain(first)) && namesRecord(l)
}

// bannerVerdict reads only what keeps a record out of force.
func bannerVerdict(text string) verdict {
	if isEmptyField(text) || isLeadIn(text) && !draftPattern().MatchString(plain(text)) {
		return unknown
	}
	for _, sentence := range sentences(text) {
		if v := openingVerdict(sentence); v >= partial {
			return v
		}
	}
	if draftPattern().MatchString(cmp.Or(clauses(text)...)) {
		return proposed
	}
	return unknown
}

// openingVerdict returns the status with which a sentence begins, after words such as "Note:".
func openingVerdict(sentence string) verdict {
	for _, clause := range clauses(sentence) {
		if !isSubjectOnly(clause) {
			return verdictOf(clause, true)
		}
	}
	return unknown
}
