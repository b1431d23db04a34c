package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/why"
)

// What every format of a review says.

const (
	addedTitle      = "Added"
	disturbedTitle  = "Disturbed"
	keptTitle       = "Kept"
	endedTitle      = "Ended"
	touchedTitle    = "Touched"
	reproposedTitle = "Possibly reproposed"
	fixesTitle      = "Possibly undoes a fix"
	disturbedAdvice = "If a decision still holds, say so (`git why keep ID`). " +
		"If not, supersede it (`git why note --supersedes ID`) or retire it (`git why retire ID`)."
)

// A reviewLine is a labelled text below a decision.
type reviewLine struct{ label, text string }

func (l reviewLine) String() string { return l.label + ": " + l.text }

// grounds returns what a reviewer needs to judge whether a decision still holds.
func grounds(d decision.Decision) (lines []reviewLine) {
	if d.Because != "" {
		lines = append(lines, reviewLine{"Because", gist(d.Because)})
	}
	for _, constraint := range d.Constraints {
		lines = append(lines, reviewLine{"Constraint", constraint})
	}
	for _, r := range d.Rejected {
		lines = append(lines, reviewLine{"Rejected", r.String()})
	}
	for _, link := range d.Links {
		lines = append(lines, reviewLine{"Link", link})
	}
	return lines
}

func howEnded(e why.Ending) reviewLine {
	reason := gist(cmp.Or(e.Reason, "no reason was given"))
	switch e.Status {
	case decision.Superseded:
		reason = "by " + e.By + ", " + reason
	case decision.Reverted:
		reason = "in " + phrase.Short(e.By) + ", " + reason
	}
	return reviewLine{phrase.Capitalize(string(e.Status)), reason}
}

func reviewSummary(r why.Review) string {
	counts := []string{phrase.Count(len(r.Added), "decision") + " added", fmt.Sprintf("%d disturbed", len(r.Disturbed))}
	if len(r.Kept) > 0 {
		counts = append(counts, fmt.Sprintf("%d kept", len(r.Kept)))
	}
	if len(r.Ended) > 0 {
		counts = append(counts, fmt.Sprintf("%d ended", len(r.Ended)))
	}
	summary := fmt.Sprintf("%s, %d possibly reproposed.", strings.Join(counts, ", "), len(r.Reproposed))
	if len(r.Added)+len(r.Disturbed)+len(r.Kept)+len(r.Ended)+len(r.Reproposed) == 0 {
		summary = "The change adds no decision and disturbs none."
	}
	if len(r.Touched) > 0 {
		summary += " It touches " + phrase.Count(len(r.Touched), "decision") + " without changing what was decided."
	}
	if len(r.DeletedFixes) > 0 {
		summary += " It deletes the lines of " + phrase.Count(len(r.DeletedFixes), "commit") + " that fixed something."
	}
	return summary
}

// compared names the two ends of the change.
func compared(r why.Review) string {
	return fmt.Sprintf("Compared %s with %s.", cmp.Or(phrase.Short(r.Head), "the work tree"), cmp.Or(phrase.Short(r.Base), "an empty project"))
}

func position(p why.Place) string { return phrase.Position(p.Path, p.Line) }

// gist shortens a reason to a line. In another tool's record it is a whole commit message.
func gist(because string) string { return textfile.Shorten(oneLine(because), 300) }
