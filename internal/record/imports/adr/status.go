package adr

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	uncheckedPattern = pattern.Lazy(`^(?:\[ \]|☐)`)
	// menuPattern finds the mark between statuses that were left to choose from.
	menuPattern = pattern.Lazy(`\s*(?:[|/]|\bor\b)\s*`)
	// asidePattern matches the words of a line in a status that is about something else.
	asidePattern = pattern.Lazy(`^(?:super[sc]e+des|replaces|amends|extend(?:s|ed)|refine[ds]|clarifie[ds]|relate[ds]|see|depends|builds|updates|last updated)\b`)
	// doubtPattern finds words that may end a record, where they could not be read as its status.
	doubtPattern = pattern.Lazy(`(?i)\b(?:super[sc]e+ded|obsoleted? by|deprecated (?:by|in favou?r))\b`)
)

// standing is a status, and the words that gave it.
type standing struct {
	verdict verdict
	said    string
}

// stated returns the status that the record gives itself. One that a reader
// sees counts for more than one in the front matter, unless that has ended it.
func (d *document) stated() standing {
	shown, front := readStatus(d.shownStatusLines()), readStatus(statusValues(d.front))
	switch {
	case len(d.statusLines()) == 0:
		return standing{verdict: accepted}
	case shown.said == "", front.verdict == ended:
		return front
	}
	return shown
}

// readStatus weighs the lines of a status, which may be its whole history.
func readStatus(lines []line) standing {
	var now standing
	var since time.Time
	for _, l := range lists.Filter(lines, isStatement) {
		next, day := standing{lineVerdict(l.text), l.text}, dayIn(l.text)
		isLoneWord := len(words(dayPattern().ReplaceAllString(l.text, ""))) == 1
		switch {
		case next.verdict == unknown && now.verdict != ended && (now.said == "" || isLoneWord && !isLeadIn(l.text)):
			now = next
		case next.verdict == unknown, now.verdict == unknown && now.said != "" && next.verdict != ended:
		case !day.IsZero() && !since.IsZero() && !day.Equal(since):
			if day.After(since) {
				now, since = next, day
			}
		case next.verdict > now.verdict:
			now, since = next, day
		}
	}
	return now
}

func lineVerdict(text string) verdict {
	first := firstVerdict(text)
	greatest := slices.Max(append(verdicts(text), first))
	if isMenu(text) || first == unknown && greatest < partial {
		return unknown
	}
	return greatest
}

// isMenu reports whether text still lists the statuses of its template.
func isMenu(text string) bool {
	entries := lists.Map(menuPattern().Split(withoutStruck(text), -1), firstVerdict)
	isOpenOrOver := slices.Contains(entries, proposed) && (slices.Contains(entries, accepted) || slices.Contains(entries, ended))
	all := verdicts(text)
	hasEveryKind := slices.Contains(all, proposed) && slices.Contains(all, accepted) && slices.Contains(all, ended)
	return dayPattern().FindString(text) == "" && (isOpenOrOver || hasEveryKind && !strings.ContainsAny(text, "→>"))
}

func (c collection) setStatus(r *Record, d *document) {
	s := d.standing
	switch s.verdict {
	case unknown:
		r.Err = fmt.Errorf(`its status %.60q is not known: begin it with "Accepted", "Proposed", "Rejected" or "Superseded"`, s.said)
	case proposed:
		r.Err = fmt.Errorf("its status is %.60q: import again once it is accepted", s.said)
	case provisional, partial:
		r.Warnings = append(r.Warnings, fmt.Sprintf("imported as in force, although it says %.100q", s.said))
		r.addDetail("Caveat", s.said)
	case ended:
		r.Ended = fmt.Sprintf("the status of the record is %.200q", s.said)
	}
	if r.Err == nil {
		c.setRelations(r, d)
	}
}

var refusalPattern = pattern.Lazy(`^` + subjectWords + `(?:rejected|declined|denied|refused|withdrawn|abandoned|cancell?ed|discarded|on hold|deferred|postponed|parked|shelved|not|won)\b`)

// isRefusal reports whether the record never came into force.
func (s standing) isRefusal() bool {
	return s.verdict == ended && refusalPattern().MatchString(plain(s.said))
}
