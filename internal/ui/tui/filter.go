package tui

import (
	"slices"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/searchrules"
)

// filter is what the user has asked to see of a list.
type filter struct {
	// status is an index into [statuses].
	status int
	query  string
	// ranked is the SDK's answer to query, once it has come.
	ranked ranking
	// nearest is set if no decision has all of the words, and the nearest are shown.
	nearest bool
}

type status struct {
	name   string
	admits func(decision.Decision) bool
}

const staleName = "stale"

func statuses() []status {
	all := []status{
		{"in force", func(d decision.Decision) bool { return d.Status.InForce() }},
		{"all decisions", func(decision.Decision) bool { return true }},
		{staleName, func(d decision.Decision) bool { return d.Stale }},
	}
	for _, s := range []decision.Status{decision.Pending, decision.Superseded, decision.Retired, decision.Expired, decision.Reverted} {
		all = append(all, status{string(s), func(d decision.Decision) bool { return d.Status == s }})
	}
	return all
}

// sift applies the filter, and keeps the cursor on its decision.
func (l *list) sift() {
	current, admits := l.focus().id, statuses()[l.status].admits
	l.shown, l.nearest = l.ranked.arrange(l.loaded, searchrules.Parse(l.query))
	l.shown = slices.DeleteFunc(l.shown, func(id string) bool { return !admits(l.known[id]) })
	if i := slices.Index(l.shown, current); i >= 0 {
		l.cursor = i
	}
	l.clamp(len(l.shown))
}

func (l *list) cycleStatus(step int) {
	n := len(statuses())
	l.status = (l.status + step + n) % n
	l.sift()
}
