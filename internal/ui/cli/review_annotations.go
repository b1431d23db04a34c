package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// An annotation is a workflow command of GitHub Actions.
type annotation struct {
	level, id, title string
	place            why.Place
	lines            []string
}

// reviewAsAnnotations writes one for each decision, and the weightiest first,
// because GitHub keeps only ten of each level.
func reviewAsAnnotations(w io.Writer, r why.Review) {
	var all []annotation
	for _, f := range r.Disturbed {
		all = append(all, annotateFinding("warning", "Disturbs the decision "+f.ID, f, disturbedAdvice))
	}
	for _, e := range r.Ended {
		all = append(all, annotation{level: "notice", id: e.ID, title: "Ends the decision " + e.ID, lines: []string{e.Text, howEnded(e).String()}})
	}
	for _, f := range r.Kept {
		all = append(all, annotateFinding("notice", "Changes and keeps the decision "+f.ID, f, ""))
	}
	for _, f := range r.Reproposed {
		title := "May bring back what the decision " + f.ID + " rejected"
		all = append(all, annotation{"notice", f.ID, title, f.Places[0], append(lists.Map(f.Places, reproposedAt), "Decided: "+f.Text)})
	}
	for _, f := range r.DeletedFixes {
		all = append(all, annotation{"notice", f.ID, "May undo the fix " + phrase.Short(f.ID), f.Place, []string{phrase.Subject(f.Subject), oneLine(f.Quote)}})
	}
	for _, d := range r.Added {
		all = append(all, annotation{level: "notice", id: d.ID, title: "Adds the decision " + d.ID, lines: []string{d.Text, gist(d.Because)}})
	}
	for _, a := range lists.UniqueBy(all, func(a annotation) string { return a.id }) {
		a.write(w)
	}
	fmt.Fprintln(w, reviewSummary(r), compared(r))
}

func annotateFinding(level, title string, f why.Finding, advice string) annotation {
	lines := append([]string{f.Text}, lists.Map(grounds(f.Decision), reviewLine.String)...)
	if others := lists.Map(f.Places[1:], position); len(others) > 0 {
		lines = append(lines, "Also changed: "+someOf(others, 5))
	}
	return annotation{level, f.ID, title, f.Places[0], append(lines, advice)}
}

func reproposedAt(p why.Place) string {
	return "Rejected: " + p.Rejection.String() + " (see " + position(p) + ")"
}

func (a annotation) write(w io.Writer) {
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	where := ""
	if a.place.Path != "" {
		where = "file=" + property.Replace(term.Escape(a.place.Path)) + ","
	}
	if a.place.Line > 0 {
		where += fmt.Sprintf("line=%d,", a.place.Line)
	}
	var message []string
	for _, line := range a.lines {
		if line != "" {
			message = append(message, strings.ReplaceAll(term.Escape(line), "%", "%25"))
		}
	}
	fmt.Fprintf(w, "::%s %stitle=%s::%s\n", a.level, where, property.Replace(term.Escape(a.title)), strings.Join(message, "%0A"))
}
