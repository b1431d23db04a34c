package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/phrase"
	"github.com/gitwhy/git-why/internal/term"
	"github.com/gitwhy/git-why/internal/textfile"
)

// entryIndent puts a listed decision's reasons under its text.
const entryIndent = 4

// reasoning writes what was decided, and why.
func (o *output) reasoning(d decision.Decision) {
	o.field("Decision", bold, d.Text)
	o.details(d, "Outcome")
	o.field("Because", plain, d.Because)
	for _, r := range d.Rejected {
		o.field("Rejected", plain, r.Option)
		o.field("", faint, r.WhyNot)
	}
	for _, constraint := range d.Constraints {
		o.field("Constraint", plain, constraint)
	}
	o.details(d, "Warn", "Directive")
	for _, detail := range d.Details {
		if !isEssential(detail) {
			o.field("Detail", plain, detail.Key+": "+detail.Value)
		}
	}
}

func (o *output) details(d decision.Decision, keys ...string) {
	for _, detail := range d.Details {
		if slices.Contains(keys, detail.Key) {
			o.field(detail.Key, plain, detail.Value)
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
	o.field("Supersedes", plain, strings.Join(d.Supersedes, ", "))
	o.field("Expires", plain, d.Expires)
	o.field("Recorded", plain, fmt.Sprintf("%s (%s)", phrase.Provenance(d), d.ID))
	o.field("Status", statusStyle(d), phrase.Status(d))
	for _, successor := range phrase.Successors(d, known) {
		o.field("Successor", bold, successor)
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
	under := func(s style, label, text string) {
		if text != "" {
			const width = entryIndent + labelWidth - 2
			o.hang(spaces(entryIndent)+o.column(cyan, label, width-entryIndent), width, s, text)
		}
	}
	d, _ = abridge(d)
	under(plain, "Because", d.Because)
	for _, r := range d.Rejected {
		under(plain, "Rejected", r.String())
	}
	for _, constraint := range d.Constraints {
		under(plain, "Constraint", constraint)
	}
	under(plain, "Files", someOf(phrase.Scope(d), 5))
	under(faint, "Recorded", phrase.Provenance(d))
	under(statusStyle(d), "Status", phrase.Status(d))
}

// headline writes the id and the text of d.
func (o *output) headline(d decision.Decision) {
	width := max(term.Width(term.Escape(d.ID))+2, entryIndent)
	o.hang(o.column(yellow, d.ID, width), width, bold, d.Text)
}

func statusStyle(d decision.Decision) style {
	if d.Status.InForce() {
		return yellow
	}
	return red
}

// someOf joins the first few items, and counts the rest.
func someOf(items []string, few int) string {
	if len(items) <= few+1 {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
}
