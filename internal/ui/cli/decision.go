package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/internal/text/textfile"
)

// entryIndent puts a listed decision's reasons under its text.
const entryIndent = 4

// reasoning writes what was decided, and why.
func (o *output) reasoning(d decision.Decision) {
	o.field("Decision", term.Bold, d.Text)
	o.details(d, "Outcome")
	o.prose(o.column(term.Cyan, "Because", labelWidth), labelWidth, d.Because)
	for _, r := range d.Rejected {
		o.field("Rejected", term.Plain, r.Option)
		o.field("", term.Faint, r.WhyNot)
	}
	for _, constraint := range d.Constraints {
		o.field("Constraint", term.Plain, constraint)
	}
	o.links(o.column(term.Cyan, "Link", labelWidth), d.Links)
	o.details(d, "Warn", "Directive")
	for _, detail := range d.Details {
		if !isEssential(detail) {
			o.field("Detail", term.Plain, detail.Key+": "+detail.Value)
		}
	}
}

func (o *output) details(d decision.Decision, keys ...string) {
	for _, detail := range d.Details {
		if slices.Contains(keys, detail.Key) {
			o.field(detail.Key, term.Plain, detail.Value)
		}
	}
}

// isEssential reports whether a detail of another tool's record says what was
// decided or what to beware of, unlike the account of how it was tested.
func isEssential(detail decision.Field) bool {
	return detail.Key == "Outcome" || detail.Key == "Warn" || detail.Key == "Directive"
}

// abridge cuts another tool's record down to its essentials, and reports
// whether that left anything out.
func abridge(d decision.Decision) (decision.Decision, bool) {
	const longestReason = 600
	if d.Source == "" {
		return d, false
	}
	whole := d
	d.Because = textfile.Shorten(d.Because, longestReason)
	d.Details = slices.DeleteFunc(slices.Clone(d.Details), func(f decision.Field) bool { return !isEssential(f) })
	return d, d.Because != whole.Because || len(d.Details) < len(whole.Details)
}

// standing writes where d comes from and whether it holds. Its successors are
// looked up in known.
func (o *output) standing(d decision.Decision, known []decision.Decision) {
	o.field("Supersedes", term.Plain, strings.Join(d.Supersedes, ", "))
	o.field("Expires", term.Plain, d.Expires)
	o.field("Recorded", term.Plain, fmt.Sprintf("%s (%s)", phrase.Provenance(d), d.ID))
	o.field("Status", statusStyle(d), phrase.Status(d))
	for _, successor := range phrase.Successors(d, known) {
		o.field("Successor", term.Bold, successor)
	}
}

// entries writes a list of decisions, with empty lines between them.
func (o *output) entries(decisions []decision.Decision) {
	for i, d := range decisions {
		if i > 0 {
			o.printf("\n")
		}
		o.entry(d)
	}
}

// entry writes d as one of a list.
func (o *output) entry(d decision.Decision) {
	o.headline(d)
	d, _ = abridge(d)
	o.prose(o.underLabel("Because"), underIndent("Because"), d.Because)
	for _, r := range d.Rejected {
		o.under("Rejected", term.Plain, r.String())
	}
	for _, constraint := range d.Constraints {
		o.under("Constraint", term.Plain, constraint)
	}
	o.links(o.underLabel("Link"), d.Links)
	o.under("Files", term.Plain, someOf(phrase.Scope(d), 5))
	o.under("Recorded", term.Faint, phrase.Provenance(d))
	o.under("Status", statusStyle(d), phrase.Status(d))
}

// headline writes the id and the text of d.
func (o *output) headline(d decision.Decision) {
	width := max(term.Width(term.Escape(d.ID))+2, entryIndent)
	o.hang(o.column(term.Yellow, d.ID, width), width, term.Bold, d.Text)
}

func statusStyle(d decision.Decision) term.Style {
	if d.Status.InForce() {
		return term.Yellow
	}
	return term.Red
}

// someOf joins the first few items, and counts the rest.
func someOf(items []string, few int) string {
	if len(items) <= few+1 {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
}
