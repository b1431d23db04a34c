// Package phrase puts the facts of a decision into words, so that every front
// end says them alike. What it returns quotes the record, and is not escaped.
package phrase

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
)

// Caption is the text of d on one line, marked if d is not simply in force.
func Caption(d decision.Decision) string {
	switch {
	case d.Stale:
		return "(stale) " + d.Text
	case d.Status != decision.Active && d.Status != "":
		return "(" + string(d.Status) + ") " + d.Text
	case d.Fate == decision.MostlyGone:
		return "(mostly gone) " + d.Text
	case d.Fate == decision.Edited:
		return "(edited) " + d.Text
	}
	return d.Text
}

// Provenance says when, by whom and in which commit d was recorded.
func Provenance(d decision.Decision) string {
	var said []string
	if !d.Date.IsZero() {
		said = append(said, d.Date.Format(time.DateOnly))
	}
	for _, part := range [][2]string{{"by", d.Author}, {"with", d.Agent}, {"from", d.Source}} {
		if part[1] != "" {
			said = append(said, part[:]...)
		}
	}
	origin := strings.Join(said, " ")
	if d.Commit != "" {
		origin += ", in " + Commit(d.Commit, d.Subject)
	}
	return strings.TrimPrefix(origin, ", ")
}

// Status says where d stands. It is empty for a decision that is simply in force.
func Status(d decision.Decision) string {
	switch {
	case d.Status == decision.Pending:
		return "Pending: not committed yet"
	case d.Status == decision.Superseded && len(d.SupersededBy) > 0:
		return "Superseded by " + strings.Join(d.SupersededBy, ", ")
	case d.Status == decision.Retired && d.RetiredBecause != "":
		return "Retired: " + d.RetiredBecause
	case !d.Status.InForce():
		return Capitalize(string(d.Status)) + ": no longer in force"
	case d.Stale:
		return "Stale: " + Fate(d)
	}
	return Capitalize(Fate(d))
}

// Fate says what has become of the lines of d. It is empty if nothing has, or nobody has looked.
func Fate(d decision.Decision) string {
	switch {
	case d.Fate == decision.Edited:
		return "some of its lines have been edited"
	case d.Fate == decision.MostlyGone:
		return "most of its lines are gone"
	case d.Fate == decision.Undone:
		return "undone, its lines are back as they were before it"
	case d.Fate == decision.CommentedOut:
		return "its lines are commented out"
	case d.Stale:
		return "its lines are gone"
	}
	return ""
}

// WithSuccessors puts before the decisions that are no longer in force those of
// their successors that are, so that what holds now comes first.
func WithSuccessors(decisions, successors []decision.Decision) []decision.Decision {
	holding := slices.DeleteFunc(slices.Clone(successors), func(s decision.Decision) bool {
		return !s.Status.InForce() || slices.ContainsFunc(decisions, func(d decision.Decision) bool { return d.ID == s.ID })
	})
	ended := slices.IndexFunc(decisions, func(d decision.Decision) bool { return !d.Status.InForce() })
	return slices.Insert(slices.Clone(decisions), max(ended, 0), holding...)
}

// Successors names those of known that supersede d, and then theirs in turn, so
// that the list reaches the decision that holds today.
func Successors(d decision.Decision, known []decision.Decision) (names []string) {
	seen := map[string]bool{d.ID: true}
	for ids := slices.Clone(d.SupersededBy); len(ids) > 0; ids = ids[1:] {
		i := slices.IndexFunc(known, func(k decision.Decision) bool { return k.ID == ids[0] })
		if i >= 0 && !seen[ids[0]] {
			seen[ids[0]] = true
			names = append(names, Caption(known[i])+" ("+ids[0]+")")
			ids = append(ids, known[i].SupersededBy...)
		}
	}
	return names
}

// Scope lists the paths and patterns that d is about.
func Scope(d decision.Decision) []string {
	all := slices.Concat(d.Files, d.Globs)
	if i := slices.Index(all, "."); i >= 0 {
		all[i] = "the whole project"
	}
	return all
}

// Commit names a commit by its short id and its subject.
func Commit(id, subject string) string {
	if subject == "" {
		return Short(id)
	}
	return Short(id) + ` "` + subject + `"`
}

// Short abbreviates the id of a commit.
func Short(commit string) string { return commit[:min(len(commit), 7)] }

// Count puts a number before a noun whose plural is regular.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Capitalize begins an ASCII word with a capital.
func Capitalize(word string) string {
	first := min(len(word), 1)
	return strings.ToUpper(word[:first]) + word[first:]
}

// Position names a line of a file, or just the file if line is 0.
func Position(path string, line int) string {
	if line == 0 {
		return path
	}
	return fmt.Sprintf("%s:%d", path, line)
}

// Sentences joins a heading and what may follow it into one line.
func Sentences(heading, rest string) string {
	rest = strings.Join(strings.Fields(rest), " ")
	if rest == "" {
		return heading
	}
	return strings.TrimRight(heading, ".:") + ": " + rest
}
