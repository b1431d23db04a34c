package adr

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	supersedesPattern = pattern.Lazy(`(?i)\b(?:super[sc]e+des|replaces|obsoletes)\b`)
	supersededPattern = pattern.Lazy(`(?i)\b(?:(?:` + replacedWords + `)(?:[^.;]{0,30}?[ _-]?by)?|(?:deprecated|obsolete) (?:by|in favou?r of))\b`)
	// relationPattern finds the verb of any clause about another record.
	relationPattern = pattern.Lazy(`(?i)\b(?:super[sc]e+de[ds]|replace[ds]|amend(?:s|ed)|extend(?:s|ed)|refine[ds]|clarifie[ds]|relate[ds]|see|but|keeps)\b`)
	inPartPattern   = pattern.Lazy(`(?i)\b(?:parts?|part(?:ial)?ly|partial|portions?|sections?|aspects?|only|except|regarding|with respect to)\b|(?:['’]s)\b`)
	// referencePattern finds a link that was resolved, "ADR-7" or a bare number, at the start of an entry in a list.
	referencePattern  = pattern.Lazy(`(?i)(?:^|,|&|\band\b)[\s:\[*_"']*(?:the )?(?:(?:adr\s*)?⟦([^⟧]*)⟧|(?:(?:\w+-)?adr|decision|record)?[ _#-]*(\d+)(?:$|[^\d/-]|-\D))`)
	recordNamePattern = pattern.Lazy(`(?i)\badr[ _#-]*\d|\b0\d{2,3}\b`)
)

func namesRecord(l line) bool { return len(l.links) > 0 || recordNamePattern().MatchString(l.text) }

// setRelations links whole records only. One that never came into force supersedes nothing.
func (c collection) setRelations(r *Record, d *document) {
	lines := slices.Concat(d.front, d.head, d.statusLines(), d.remarks(), []line{{text: d.titleStatus}})
	for _, one := range lines {
		if !d.standing.isRefusal() {
			r.Supersedes = append(r.Supersedes, c.objects(d, one, supersedesPattern())...)
		}
		if d.standing.verdict == ended {
			r.SupersededBy = append(r.SupersededBy, c.objects(d, one, supersededPattern())...)
		}
	}
	inPart := c.supersededInPart(d, lines)
	r.Supersedes = lists.Filter(lists.Unique(r.Supersedes), func(name string) bool { return !slices.Contains(inPart, name) })
	r.SupersededBy = lists.Unique(r.SupersededBy)
}

// supersededInPart returns the records that the text limits itself to a part of,
// although the front matter may list them whole.
func (c collection) supersededInPart(d *document, lines []line) []string {
	var names []string
	for _, one := range lines {
		if !supersedesPattern().MatchString(one.text) || !inPartPattern().MatchString(one.text) {
			continue
		}
		text := c.withLinksResolved(d, one)
		whole := c.objects(d, one, supersedesPattern())
		for at, other := range c {
			if strings.Contains(text, mark(at)) && !slices.Contains(whole, other.name) {
				names = append(names, other.name)
			}
		}
	}
	return names
}

// objects returns the records that follow a verb, where its subject is the whole of d.
func (c collection) objects(d *document, one line, verb *regexp.Regexp) []string {
	if !verb.MatchString(one.text) {
		return nil
	}
	var names []string
	text := c.withLinksResolved(d, one)
	for _, at := range verb.FindAllStringIndex(text, -1) {
		clause := untilNextClause(text[at[1]:])
		if isAboutWhole(text[:at[0]]) && !inPartPattern().MatchString(clause) {
			names = append(names, c.listed(d, clause)...)
		}
	}
	return names
}

func untilNextClause(text string) string {
	text, _ = cutSentence(text)
	if at := relationPattern().FindStringIndex(text); at != nil {
		return text[:at[0]]
	}
	return text
}

// isAboutWhole reports whether a verb after these words has the record for its
// subject, unlike the one in "the port number is superseded by".
func isAboutWhole(before string) bool {
	parts := clauseEndPattern().Split(before, -1)
	last := plain(parts[len(parts)-1])
	if aboutOtherPattern().MatchString(last) {
		return false
	}
	return isSubjectOnly(last) || verdictOf(last, true) != unknown && len(words(last)) <= 2
}
