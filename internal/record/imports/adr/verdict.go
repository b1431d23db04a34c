package adr

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

// verdict is what a status means. Of two, the greater one counts.
type verdict int

const (
	unknown verdict = iota
	proposed
	accepted
	provisional
	// partial is in force but for a part.
	partial
	ended
)

const (
	replacedWords = `super[sc]e+ded|replaced|obsoleted|invalidated|overridden|overruled`
	endedWords    = replacedWords + `|deprecated|obsolete|outdated|out of date|reverted|reversed|rolled back|revoked|rescinded|retracted|repealed|overturned|` +
		`rejected|declined|denied|refused|withdrawn|retired|abandoned|cancell?ed|discarded|dropped|discontinued|archived?|inactive|invalid|expired|` +
		`on hold|deferred|postponed|parked|shelved|not (?:accepted|adopted|approved)|won ?t (?:do|fix|implement)|` +
		`no longer (?:valid|relevant|applicable|applies|current|active|used|in (?:use|force|effect))`
	// subjectWords may stand before a status that is about the whole record.
	subjectWords = `(?:(?:\d\w*|this|the|that|it|adr|decision|record|document|proposal|approach|architecture|architectural|described|here|below|is|was|has|have|been|now|later|then|since|and|but|` +
		`currently|effectively|fully|entirely|completely|officially|formally|subsequently|considered|marked|as|status|state|note|warning|important|caution|attention|notice|update|updated|edit|on|of|x|` + monthName + `) )*`
	// sequelWords may follow a status, unlike the noun in "deprecated calls remain".
	sequelWords = `(?:$| (?:\d|(?:by|in|on|as|at|since|because|after|due|for|with|from|and|but|see|per|following|until|through|via|` + monthName + `)\b))`
)

type meaning struct {
	verdict verdict
	// loose finds the status at the start of a clause, and strict only if no other words run on from it.
	loose, strict *regexp.Regexp
}

var meanings = sync.OnceValue(func() []meaning {
	means := func(v verdict, expression string) meaning {
		start := `^` + subjectWords + `(?:` + expression + `)`
		return meaning{v, regexp.MustCompile(start + `\b`), regexp.MustCompile(start + sequelWords)}
	}
	return []meaning{
		means(partial, `(?:part(?:ial)?ly|mostly|largely|in part) (?:`+endedWords+`)|(?:`+endedWords+`) (?:in parts?|part(?:ial)?ly)`),
		means(ended, endedWords),
		means(proposed, `(?:a |still )?(?:proposed|proposal|drafts?|pending|open|wip|work in progress|new|idea|rfc|tbd|todo|undecided|submitted|review|discussion|discussing|`+
			`(?:in|under|for|awaiting|needs|ready for) (?:review|discussion|consideration|approval|progress|development|evaluation)|not yet \w+)`),
		means(provisional, `provisional(?:ly \w+)?|tentative(?:ly \w+)?|conditionally \w+|experimental|(?:on |in )?trial`),
		means(accepted, `(?:part(?:ial)?ly )?(?:accepted|approved|adopted|agreed|decided|implemented)|implementable|implementing|active|final|finali[sz]ed|done|completed?|`+
			`ratified|confirmed|committed|merged|shipped|released|current|valid|effective|reinstated|amended|in (?:use|force|effect)`),
	}
})

var (
	clauseEndPattern = pattern.Lazy(`[.,;:!()\[\]|/→⇒—–]|\s-+>?\s|->|=>`)
	// aboutOtherPattern matches the words of a clause whose subject is another record.
	aboutOtherPattern = pattern.Lazy(`^` + subjectWords + `(?:adr ?\d|0\d{2,3}\b|(?:` + replacedWords + `) by this\b)`)
	// emptyEndPattern matches the words of a field such as "Superseded by: none".
	emptyEndPattern = pattern.Lazy(`(?i)^\W*(?:` + endedWords + `)(?:[ _-]?by\b:?|:)(.*)`)
)

var subjectOnlyPattern = pattern.Lazy(`^` + subjectWords + `$`)

// isSubjectOnly reports whether the words of a clause only lead up to a status.
func isSubjectOnly(clause string) bool {
	return clause == "" || subjectOnlyPattern().MatchString(clause+" ")
}

// clauses returns the words of each clause of text.
func clauses(text string) []string {
	all := lists.Map(clauseEndPattern().Split(withoutStruck(text), -1), plain)
	return lists.Filter(all, func(clause string) bool { return clause != "" })
}

func verdictOf(clause string, isStrict bool) verdict {
	if aboutOtherPattern().MatchString(clause) {
		return unknown
	}
	for _, m := range meanings() {
		if m.strict.MatchString(clause) || !isStrict && m.loose.MatchString(clause) {
			return m.verdict
		}
	}
	return unknown
}

// verdicts returns the statuses that the clauses of text state.
func verdicts(text string) []verdict {
	if isEmptyField(text) {
		return nil
	}
	all := lists.Map(clauses(text), func(clause string) verdict { return verdictOf(clause, true) })
	return slices.DeleteFunc(all, func(v verdict) bool { return v == unknown })
}

// firstVerdict returns the status with which text begins, perhaps after a date.
func firstVerdict(text string) verdict {
	all := slices.DeleteFunc(clauses(dayPattern().ReplaceAllString(text, "")), isSubjectOnly)
	if len(all) == 0 || isEmptyField(text) {
		return unknown
	}
	return verdictOf(all[0], false)
}

func isEmptyField(text string) bool {
	m := emptyEndPattern().FindStringSubmatch(text)
	return m != nil && isNothing(m[1])
}

// isStatus reports whether a tag in a title, or the name of a folder, is a status and no more.
func isStatus(text string) bool {
	name := plain(text)
	if slices.Contains([]string{"new", "open", "rfc", "idea", "proposal", "review", "current", "experimental"}, name) {
		return false
	}
	v := verdictOf(name, true)
	return v != unknown && !strings.Contains(name, " ") || v >= partial
}

func isLoneStatus(text string) bool { return len(words(text)) == 1 && isStatus(text) }
